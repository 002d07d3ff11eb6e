"""Gives each table its match, and takes its result from there. The caller holds the tournament's lock."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.matches.models import Match
from games.matches.play.leaving import resign_party
from games.matches.setup.scheduled import create_scheduled
from games.matches.setup.seating import Player
from tournaments.engine import results
from tournaments.engine.outcomes import outcome_of, walkover
from tournaments.models import Entrant, Table, Tournament

#: SQLite has one writer, and live tables must get their turn while a large round opens.
TABLES_AT_A_TIME = 16
#: A match that ends asks for a look at once. This is for when that is lost in a crash.
LOOK_AGAIN_AFTER = timedelta(seconds=5)


def attend(tournament: Tournament) -> datetime | None:
    """Move the undecided tables on, and say when they next need a look: never, once none is left."""
    undecided = Table.objects.filter(round__tournament=tournament, decided_at=None)
    waiting = undecided.exclude(match__status__in=Match.LIVE)
    if tournament.status == Tournament.Status.PAUSED:  # It takes results, but opens no match.
        waiting = waiting.filter(match__status=Match.Status.FINISHED)
    batch = waiting.select_related("match").prefetch_related("places__entrant__members__user")
    for table in batch[:TABLES_AT_A_TIME]:
        # A match that staff called off has no outcome, and is played again.
        if outcome := table.match and outcome_of(table.match, _entrant_ids(table)):
            results.store(tournament, table, outcome)
        else:
            _open(tournament, table)
    if waiting.exists():
        return timezone.now()
    return timezone.now() + LOOK_AGAIN_AFTER if undecided.exists() else None


def unseat(entrant: Entrant) -> None:
    """Take someone who has left the tournament from their table, where the others play on."""
    tables = Table.objects.filter(places__entrant=entrant, match__status__in=Match.LIVE)
    results.lock_matches_of(tables)
    for table in tables:
        assert table.match_id
        if entrant.members.filter(user__isnull=False).exists():
            resign_party(match_id=table.match_id, party=entrant.pk)
        else:
            results.call_off_matches(table)  # a bot can't resign


def _open(tournament: Tournament, table: Table) -> None:
    parties = {
        place.entrant_id: players
        for place in table.places.all()
        if len(players := _players(place.entrant)) == tournament.entrant_size
    }
    if len(parties) < 2:
        results.store(tournament, table, walkover(_entrant_ids(table), came=parties))
        return
    people = [player for players in parties.values() for player in players if not isinstance(player, str)]
    table.match = create_scheduled(
        game=tournament.game,
        options=tournament.options,
        clock=tournament.clock,
        parties=parties,
        grace_seconds=tournament.grace_seconds,
        limit_seconds=tournament.round_minutes and 60 * tournament.round_minutes,
        ranked=tournament.rated and not any(person.is_guest for person in people),
        private=tournament.private,
    )
    table.save(update_fields=["match"])


def _players(entrant: Entrant) -> list[Player]:
    """Those of its members who could come. Nobody waits for a mere name or a closed account."""
    if entrant.status != Entrant.Status.ENTERED:
        return []
    return [
        member.user or member.bot
        for member in entrant.members.all()
        if member.bot or (member.user and member.user.is_active)
    ]


def _entrant_ids(table: Table) -> list[int]:
    return [place.entrant_id for place in table.places.all()]
