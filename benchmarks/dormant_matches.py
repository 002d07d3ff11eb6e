"""Fills a database with slow matches that nobody is looking at, with their seats, moves and notifications."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from accounts.notifications.models import Notification
from benchmarks.stored_matches import insert
from games.matches.models import Match, Seat, SlowClock
from games.matches.play.decide import advance
from games.matches.play.moves import choose_move
from games.rules.catalog import GAMES

MATCHES_A_PLAYER = 20
SHARES = {Match.Status.OPEN: 0.05, Match.Status.STARTING: 0.05, Match.Status.PLAYING: 0.9}


def add_players(matches: int) -> list[int]:
    names = (f"away{number}" for number in range(2 * matches // MATCHES_A_PLAYER))
    insert(User(), ({"username": name, "folded_name": name} for name in names))
    return list(User.objects.filter(username__startswith="away").values_list("pk", flat=True))


@transaction.atomic
def fill(matches: int, players: Sequence[int]) -> None:
    rng = Random(1)
    for status, share in SHARES.items():
        pairs = {f"{rng.getrandbits(64):016x}": rng.sample(players, 2) for _ in range(int(matches * share))}
        _matches(status, pairs, rng)


def _matches(status: str, pairs: dict[str, list[int]], rng: Random) -> None:
    now, stored = timezone.now(), connection.ops.adapt_datetimefield_value
    options = GAMES["escoba"].options({"target": 11})
    usual = Match(game="escoba", options=options, ranked=True, status=status, **SlowClock(3).columns)
    usual.seated = [Seat(number=number) for number in range(2)]
    move = None
    if status == Match.Status.PLAYING:
        usual.started_at = now - timedelta(days=2)
        usual.set_position(usual.rules.start(options, usual.shuffle).position)
        move = advance(usual, choose_move(usual), now)[0].as_model()
    awaited = 1 if usual.turn is None else usual.turn
    began = {key: now - timedelta(days=rng.uniform(0.1, 1.9)) for key in pairs}

    insert(
        usual,
        (
            {
                "id": key,
                "host_id": pairs[key][0],
                "created_at": stored(at),
                "due_at": stored(at + timedelta(days=2)),
                "turn_ends_at": None if status == Match.Status.OPEN else stored(at + timedelta(days=3)),
            }
            for key, at in began.items()
        ),
    )
    for number in range(1 if status == Match.Status.OPEN else 2):
        seat = Seat(number=number, reserve_left=0, ready=number == 0 or move is not None)
        insert(seat, ({"match_id": key, "user_id": pair[number]} for key, pair in pairs.items()))
    if move:
        insert(move, ({"match_id": key} for key in pairs))
    if status != Match.Status.OPEN:
        facts = {"game": "escoba", "people": [], "ready": move is None}
        insert(
            Notification(kind="your_turn", facts=facts),
            (
                {"user_id": pair[awaited], "about": f"match:{key}", "match_id": key, "url": f"/m/{key}/"}
                for key, pair in pairs.items()
            ),
        )
