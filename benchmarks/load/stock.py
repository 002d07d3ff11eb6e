"""Players, their sessions, dealt matches and tournaments, written to the site's database in bulk."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from common.types import Json
from games.matches.models import Clock, Match, Move, Seat
from games.matches.play.deal import deal_if_ready
from games.matches.play.decide import advance
from games.rules.catalog import GAMES
from games.rules.shuffle import SEED_BYTES
from tournaments.engine import results
from tournaments.engine.rehearsal import random_outcome
from tournaments.engine.rounds import draw_next
from tournaments.engine.stages import undecided
from tournaments.engine.start import start
from tournaments.formats.snapshot import Format
from tournaments.models import Entrant, Member, Tournament

#: The longest there is, so that no table times out while the others are being seated.
CLOCK = {"turn": 600, "reserve": 3600}


@dataclass
class Stocked:
    match: Match
    tokens: list[str]
    moves: list[Move]

    @property
    def view(self) -> Json:
        """That of the seat to move."""
        return self.match.position.view(self.match.position.turn)

    def play(self, move: Json) -> None:
        """Advance the match before it is stored."""
        self.moves.append(advance(self.match, move, timezone.now())[0].as_model())

    def play_at_random(self, moves: int, rng: Random) -> None:
        for _ in range(moves):
            self.play(rng.choice(self.view["legal"]))


def new_users(count: int) -> list[User]:
    names = (f"u{uuid.uuid4().hex[:12]}" for _ in range(count))
    return User.objects.bulk_create(User(username=name, folded_name=name) for name in names)


@transaction.atomic
def new_players(count: int) -> list[tuple[User, str]]:
    return [(user, issue_token(user)) for user in new_users(count)]


@transaction.atomic
def log_in(users: Sequence[User]) -> list[dict[str, str]]:
    """The cookies of a browser in which each has logged in."""
    jars = []
    for user in users:
        (client := Client()).force_login(user)
        jars.append({name: cookie.value for name, cookie in client.cookies.items()})
    return jars


@transaction.atomic
def open_swiss(users: Sequence[User], *, rounds: int, starts_in: float) -> Tournament:
    """An online one that they have entered. Its matches are to one point, with two minutes at most."""
    starts_at = timezone.now() + timedelta(seconds=starts_in)
    swiss = Tournament.objects.create(
        name="Abierto de Reyes",
        organiser=new_users(1)[0],
        status=Tournament.Status.OPEN,
        game="escoba",
        options=GAMES["escoba"].options({"target": 1}),
        rated=True,
        format=Format.SWISS,
        format_options={"rounds": rounds},
        starts_at=starts_at,
        due_at=starts_at,
        round_minutes=2,
        break_seconds=15,
    )
    entrants = Entrant.objects.bulk_create(Entrant(tournament=swiss) for _ in users)
    Member.objects.bulk_create(
        Member(tournament=swiss, entrant=entrant, user=user)
        for entrant, user in zip(entrants, users, strict=True)
    )
    return swiss


def played_swiss(users: Sequence[User], *, rounds: int) -> Tournament:
    """One that is played in person, with that many rounds behind it and one to come."""
    swiss, rng = open_swiss(users, rounds=rounds + 1, starts_in=3600), Random(15)
    Tournament.objects.filter(pk=swiss.pk).update(online=False, rated=False, due_at=None)
    start(tournament_id=swiss.pk, by=swiss.organiser)
    for _ in range(rounds):
        draw_next(tournament_id=swiss.pk, by=swiss.organiser)
        for table in undecided(swiss):
            results.enter(table_id=table.pk, by=swiss.organiser, outcome=random_outcome(2, 1, rng))
    return swiss


def deal(game: str, targets: Sequence[int]) -> list[Stocked]:
    """Two-seat matches between new players, for `store`. Each call gives the same cards."""
    players = new_players(2 * len(targets))
    return [
        _deal(game, target, number, [players.pop(), players.pop()]) for number, target in enumerate(targets)
    ]


@transaction.atomic
def store(stock: Sequence[Stocked]) -> None:
    Match.objects.bulk_create(each.match for each in stock)
    Seat.objects.bulk_create(seat for each in stock for seat in each.match.seated)
    Move.objects.bulk_create((move for each in stock for move in each.moves), batch_size=1000)


def _deal(game: str, target: int, seed: int, players: Sequence[tuple[User, str]]) -> Stocked:
    match = Match(
        game=game,
        options=GAMES[game].options({"target": target}),
        **Clock(**CLOCK).columns,
        host=players[0][0],
        seed=Random(seed).randbytes(SEED_BYTES).hex(),
        version=1,
    )
    match.seated = [
        Seat(match=match, number=number, user=user, ready=True, reserve_left=match.clock.reserve)
        for number, (user, _) in enumerate(players)
    ]
    deal_if_ready(match)
    return Stocked(match, [token for _, token in players], [])
