"""Players and dealt matches, written to the site's database in bulk."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from common.types import Json
from games.matches.models import Clock, Match, Move, Seat
from games.matches.play.deal import deal_if_ready
from games.matches.play.decide import advance
from games.rules.catalog import GAMES
from games.rules.shuffle import SEED_BYTES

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
        self.moves.append(advance(self.match, move, timezone.now())[0])

    def play_at_random(self, moves: int, rng: Random) -> None:
        for _ in range(moves):
            self.play(rng.choice(self.view["legal"]))


@transaction.atomic
def new_players(count: int) -> list[tuple[User, str]]:
    names = (f"u{uuid.uuid4().hex[:12]}" for _ in range(count))
    users = User.objects.bulk_create(User(username=name, folded_name=name) for name in names)
    return [(user, issue_token(user)) for user in users]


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
