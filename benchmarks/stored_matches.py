"""Fills a database with made-up finished matches, which have no moves."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from random import Random
from typing import Any

from django.db import connections, models, transaction
from django.db.models.expressions import DatabaseDefault

from accounts.models import User
from games.matches.models import Match, Seat
from games.ratings.models import Rating, RatingChange, Result
from games.rules.catalog import GAMES
from games.web.profiles.models import Appearance, Rivalry, Totals

MATCHES_A_PLAYER = 10
#: The first player is in one match of every ten, and last on the ladder, whose place is the dearest to count.
REGULAR = "player1"
LADDER = "escoba-2"
OPTIONS = GAMES["escoba"].options({})
RESULT = {"reason": "target", "scores": [21, 15], "places": [1, 2], "left": []}
COUNTS = {name: 4 for each in GAMES["escoba"].statistics for name in (each.count, each.out_of)}
START = datetime(2024, 1, 1, tzinfo=UTC)

Row = dict[str, Any]


def fill(matches: int) -> None:
    rng, players = Random(1), range(1, matches // MATCHES_A_PLAYER + 1)
    pairs = [rng.sample(players[1:], 2) for _ in range(matches)]
    for pair in pairs[::10]:
        pair[rng.randrange(2)] = players[0]
    with transaction.atomic():
        _players(players, rng)
        _matches(pairs, rng)
        _totals(pairs)
    with connections["default"].cursor() as cursor:
        if connections["default"].vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would have by now


def _players(players: Sequence[int], rng: Random) -> None:
    names = (
        {"id": n, "username": f"player{n}", "folded_name": f"player{n}", "is_active": n % 50 != 0}
        for n in players
    )
    insert(User(), names)
    ratings = ({"user_id": n, "mu": 700 if n == 1 else rng.gauss(1500, 150)} for n in players)
    insert(Rating(ladder=LADDER, matches=20, against_people=20), ratings)


def _matches(pairs: Sequence[Sequence[int]], rng: Random) -> None:
    """The first of each pair is the winner."""
    stored = connections["default"].ops.adapt_datetimefield_value
    played = [
        (n, f"{rng.getrandbits(64):016x}", stored(START + timedelta(minutes=n))) for n in range(len(pairs))
    ]
    seats = [(*match, seat, user) for match in played for seat, user in enumerate(pairs[match[0]])]
    match = Match(game="escoba", options=OPTIONS, ranked=True, status=Match.Status.FINISHED, result=RESULT)
    match.turn_seconds = match.reserve_seconds = 30
    insert(match, ({"id": key, "started_at": at, "finished_at": at} for _, key, at in played))
    insert(Result(ladder=LADDER), ({"id": n + 1, "key": key, "created_at": at} for n, key, at in played))
    insert(
        Seat(reserve_left=0, score=21),
        (
            {
                "match_id": key,
                "number": seat,
                "side": seat,
                "place": seat + 1,
                "user_id": user,
                "ended_at": at,
            }
            for _, key, at, seat, user in seats
        ),
    )
    skills = {"mu_before": 1500, "mu_after": 1500, "sigma_before": 50, "sigma_after": 50}
    insert(
        RatingChange(shown_before=1500, shown_after=1510, **skills),
        (
            {"result_id": n + 1, "seat": seat, "side": seat, "place": seat + 1, "user_id": user}
            for n, _, _, seat, user in seats
        ),
    )
    insert(
        Appearance(ladder=LADDER, ranked=True, private=False, counts=COUNTS),
        (
            {"user_id": user, "match_id": key, "finished_at": at, "won": seat == 0}
            for _, key, at, seat, user in seats
        ),
    )


def _totals(pairs: Sequence[Sequence[int]]) -> None:
    records: defaultdict[int, Counter[str]] = defaultdict(lambda: Counter(wins=0, losses=0))
    rivalries: defaultdict[tuple[int, int], Counter[str]] = defaultdict(lambda: Counter(wins=0, losses=0))
    for winner, loser in pairs:
        for user, rival, outcome in ((winner, loser, "wins"), (loser, winner, "losses")):
            records[user][outcome] += 1
            rivalries[user, rival][outcome] += 1
    totals = Totals(ladder=LADDER, ranked=True, private=False, counts=COUNTS)
    insert(totals, ({"user_id": user, **record} for user, record in records.items()))
    for with_private in (True, False):
        rows = (
            {"user_id": user, "rival_id": rival, "matches": record.total(), **record}
            for (user, rival), record in rivalries.items()
        )
        insert(Rivalry(with_private=with_private), rows)


def insert(usual: models.Model, rows: Iterator[Row]) -> None:
    """Each row is `usual` but for the same few columns. `bulk_create` would prepare every field of each."""
    connection = connections["default"]
    while batch := list(islice(rows, 10_000)):
        fields = usual._meta.concrete_fields
        own = [field for name in batch[0] for field in fields if field.attname == name]
        given = [field for field in fields if not isinstance(getattr(usual, field.attname), DatabaseDefault)]
        shared = [field for field in given if field not in own and not field.primary_key]
        fixed = [field.get_db_prep_save(getattr(usual, field.attname), connection) for field in shared]
        values = [[*row.values(), *fixed] for row in batch]
        columns = ", ".join(f'"{field.column}"' for field in own + shared)
        marks = ", ".join(["%s"] * len(own + shared))
        with connection.cursor() as cursor:
            cursor.executemany(f'INSERT INTO "{usual._meta.db_table}" ({columns}) VALUES ({marks})', values)
