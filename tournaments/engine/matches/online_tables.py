"""Gives each table its match, and takes its result from there. The caller holds the tournament's lock."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet, prefetch_related_objects
from django.dispatch import receiver
from django.utils import timezone

from common import rows
from common.queries import prepared
from games.matches.models import Match, Pace, Seat
from games.matches.play.reading import read_matches
from games.matches.setup.scheduled import create_scheduled
from games.matches.setup.seating import Player
from games.matches.timing import downtime
from tournaments.engine import results
from tournaments.engine.changes import about_to_act, changing
from tournaments.engine.matches import busy
from tournaments.engine.matches.outcomes import outcome_of, walkover
from tournaments.engine.stages import UNDER_WAY, undecided
from tournaments.formats import catalog
from tournaments.models import Entrant, Member, Table, Tournament

#: SQLite has one writer, and every move waits for the transaction in progress.
TABLES_AT_A_TIME = 8
#: A large round calls people as fast as they are seated, so that no more than this many are on their way.
PEOPLE_ON_THEIR_WAY = 64
#: Whoever takes longer may not be coming, and keeps nobody else from being called.
TIME_ON_THE_WAY = timedelta(seconds=1.5)
#: Then the delay is probably the site's own, and calling more people would add to it.
TIME_ON_THE_WAY_IN_A_CROWD = timedelta(seconds=5)
BETWEEN_CALLS = timedelta(seconds=0.2)
#: A match that ends asks for a look at once. This is for when that is lost in a crash.
LOOK_AGAIN_AFTER = timedelta(seconds=5)


def attend(tournament: Tournament) -> datetime | None:
    """Move the undecided tables on, and say when they next need a look: never, once none is left."""
    waiting = undecided(tournament).exclude(match__status__in=Match.UNFINISHED)
    paused = tournament.status == Tournament.Status.PAUSED  # It takes results, but opens no match.
    waiting = waiting.exclude(match=None) if paused else waiting.exclude(pk__in=busy.held_up(tournament))
    found = list(waiting.order_by(F("match").asc(nulls_last=True), "number")[: TABLES_AT_A_TIME + 1])
    unplayed = _take_results(tournament, found[:TABLES_AT_A_TIME])
    if paused:
        unplayed = []
    if unplayed and _on_their_way(tournament) >= PEOPLE_ON_THEIR_WAY:
        return timezone.now() + BETWEEN_CALLS
    if not _open_all(tournament, unplayed):
        return timezone.now() + BETWEEN_CALLS
    if len(found) > TABLES_AT_A_TIME:
        return timezone.now()
    return timezone.now() + LOOK_AGAIN_AFTER if undecided(tournament).exists() else None


@receiver(about_to_act)
def catch_up(tournament_id: str, **_: object) -> None:
    """A result counts as soon as it exists, so every act starts with this. It takes the lock itself."""
    if _played_out(tournament_id).exists():
        with changing(tournament_id) as tournament:
            take_results(tournament)


def take_results(tournament: Tournament) -> None:
    _take_results(tournament, list(_played_out(tournament.pk)))


def _played_out(tournament_id: str) -> QuerySet[Table]:
    return Table.objects.filter(
        round__tournament=tournament_id,
        round__tournament__status__in=UNDER_WAY,
        decided_at=None,
        match__status__in=Match.OVER,
    )


def _take_results(tournament: Tournament, tables: Sequence[Table]) -> list[Table]:
    """Gives those that need a match. One that staff called off has no outcome, and is played again."""
    played = {table.match_id: table for table in tables if table.match_id}
    prefetch_related_objects(list(played.values()), "places")
    for match in read_matches(played).values() if played else ():
        if outcome := outcome_of(match, _entrant_ids(played[match.id])):
            results.store(tournament, played[match.id], outcome)
        else:
            played[match.id].match = None
            rows.update([played[match.id]], "match")
    return [table for table in tables if not table.decided_at]


def _on_their_way(tournament: Tournament) -> int:
    now = timezone.now()
    allowed = TIME_ON_THE_WAY_IN_A_CROWD if downtime.heartbeats().is_crowded else TIME_ON_THE_WAY
    return len(_called(tournament.pk, now - allowed, now))


@prepared
def _called(tournament_id: str, since: datetime, until: datetime) -> QuerySet[Any, Any]:
    seats = Seat.objects.filter(
        match__status=Match.Status.STARTING,
        match__pace=Pace.LIVE,
        match__created_at__gte=since,
        match__created_at__lte=until,
        match__tournament_table__round__tournament=tournament_id,
        present=False,
    )
    return seats.order_by().values_list("pk")


def _open_all(tournament: Tournament, tables: Sequence[Table]) -> bool:
    """False if some must wait after all, for a player who has just sat down elsewhere."""
    if not tables:
        return True
    prefetch_related_objects(tables, "places")
    players, engaged = _players([entrant_id for table in tables for entrant_id in _entrant_ids(table)])
    free = [table for table in tables if engaged.isdisjoint(_entrant_ids(table))]
    for table in free:
        complete = (each for each in _entrant_ids(table) if len(players[each]) == tournament.entrant_size)
        _open(tournament, table, {each: players[each] for each in complete})
    return len(free) == len(tables)


def _open(tournament: Tournament, table: Table, parties: Mapping[int, Sequence[Player]]) -> None:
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
        going_on=catalog.going_on(tournament.plan, table.slot, len(_entrant_ids(table))),
        ranked=tournament.rated and not any(person.is_guest for person in people),
        private=tournament.private,
    )
    rows.update([table], "match")


def _players(entrant_ids: Sequence[int]) -> tuple[defaultdict[int, list[Player]], set[int]]:
    """Each entrant's members who could come, and the entrants who are busy.

    Nobody waits for a mere name or a closed account.
    """
    players: defaultdict[int, list[Player]] = defaultdict(list)
    found = Member.objects.filter(entrant__in=entrant_ids, entrant__status=Entrant.Status.ENTERED)
    members = list(found.select_related("user").annotate(claimed=busy.claiming_user()))
    for member in members:
        if member.bot or (member.user and member.user.is_active):
            players[member.entrant_id].append(member.user or member.bot)
    people = {member.user_id: member for member in members if member.user_id}
    # Only once they are claimed, or two tournaments could both find them free.
    seated = busy.among(people)
    return players, {each.entrant_id for user, each in people.items() if user in seated or not each.claimed}


def _entrant_ids(table: Table) -> list[int]:
    return [place.entrant_id for place in table.places.all()]
