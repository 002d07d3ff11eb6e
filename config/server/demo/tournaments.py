"""A finished tournament whose matches can be replayed, and an open one that anyone can enter."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from config.server.demo import matches
from config.server.demo.players import sample_players
from config.server.demo.schedule import Size
from games.bots.levels import usual_level
from games.bots.simulation import play_match
from games.matches.models import Match
from games.rules.catalog import GAMES
from games.web.profiles.counting import count_waiting
from tournaments.engine import results, rounds, start
from tournaments.engine.changes import changing
from tournaments.engine.matches.outcomes import outcome_of
from tournaments.engine.stages import Status, undecided
from tournaments.formats.snapshot import Format
from tournaments.models import Table, Tournament

FINISHED_ID, OPEN_ID = "demo-finished", "demo-open"
GAME = next(iter(GAMES.values()))
FIELD = 8
ROUNDS = 3
ROUND_TIME = timedelta(minutes=30)


def add(size: Size) -> int:
    players = list(sample_players()[:FIELD])
    return _add_finished(players) + _add_open(players)


def _add_finished(players: list[User]) -> bool:
    """It counts as played in person until it is over, so that a running site leaves it alone."""
    tournament = Tournament.objects.filter(pk=FINISHED_ID).first() or create(
        players,
        id=FINISHED_ID,
        name="Copa Tapete (demo)",
        format=Format.SWISS,
        format_options={"rounds": ROUNDS},
        online=False,
        starts_at=timezone.now() - ROUND_TIME * (ROUNDS + 1),
    )
    if tournament.online or tournament.status == Status.CANCELLED:
        return False
    if tournament.status == Status.OPEN:
        start.start(tournament_id=FINISHED_ID)
    while Tournament.objects.filter(pk=FINISHED_ID, status=Status.RUNNING).exists():
        for table in undecided(tournament):
            _play(tournament, table)
        rounds.draw_next(tournament_id=FINISHED_ID)
    with changing(FINISHED_ID) as tournament:
        tournament.online = True
    count_waiting()
    return True


def _play(tournament: Tournament, table: Table) -> None:
    entrants = [place.entrant_id for place in table.places.all()]
    users = [User.objects.get(entries__entrant=entrant) for entrant in entrants]
    match_id = f"democup-{table.round.number}-{table.number}"
    bots = [matches.sample_bot(tournament.game, slips=0)] * len(users)
    played = play_match(tournament.rules, tournament.options, bots, Random(match_id))
    ended_at = tournament.starts_at + ROUND_TIME * table.round.number
    with changing(tournament.pk) as locked:
        table.match = matches.store(
            played, match_id=match_id, users=users, ended_at=ended_at, ranked=False, parties=entrants
        )
        table.decided_at = ended_at
        table.save()
        outcome = outcome_of(Match.objects.get(pk=match_id), entrants)
        assert outcome
        results.store(locked, table, outcome)


def _add_open(players: list[User]) -> bool:
    """Sample players never check in, so at the start bots take their places."""
    if Tournament.objects.filter(pk=OPEN_ID).exists():
        return False
    starts_at = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0) + timedelta(weeks=1)
    create(
        players[: FIELD // 2 + 1],
        id=OPEN_ID,
        name=f"Abierto de {GAME.title} (demo)",
        format=Format.KNOCKOUT,
        capacity=2 * FIELD,
        check_in_minutes=30,
        bot_level=usual_level(GAME.name),
        fill_to=FIELD,
        starts_at=starts_at,
        due_at=starts_at,
    )
    return True


@transaction.atomic
def create(players: list[User], **terms: object) -> Tournament:
    tournament = Tournament.objects.create(
        organiser=players[0], status=Status.OPEN, game=GAME.name, options=GAME.options({}), **terms
    )
    for player in players:
        tournament.entrants.create().members.create(tournament=tournament, user=player)
    return tournament


def remove() -> int:
    return remove_these([FINISHED_ID, OPEN_ID])


def remove_these(ids: list[str]) -> int:
    """One that a real player has entered is kept, with its organiser."""
    samples = Tournament.objects.filter(pk__in=ids)
    return sum(_remove(tournament_id) for tournament_id in samples.values_list("pk", flat=True))


@transaction.atomic
def _remove(tournament_id: str) -> bool:
    tournament = Tournament.objects.select_for_update().get(pk=tournament_id)
    if tournament.members.filter(user__is_sample=False).exists():
        with changing(tournament_id):
            tournament.entrants.filter(members__user__is_sample=True, first_round=None).delete()
        return False
    played = Match.objects.filter(tournament_table__round__tournament=tournament)
    match_ids = list(played.values_list("pk", flat=True))
    tournament.delete()
    Match.objects.filter(pk__in=match_ids).delete()
    return True
