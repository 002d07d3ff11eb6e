from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import permutations

from django.db import connection

from common.refusals import Refusal
from games.matches.models import Clock
from games.matches.play import leaving
from games.matches.setup import seating
from games.ratings.audit import problems
from games.ratings.models import Result
from games.ratings.rebuild import rebuild, set_void
from games.rules.catalog import GAMES


def deal(game, players):
    options = GAMES[game].options({"seats": 2})
    match = seating.create_match(
        game=game, options=options, clock=Clock(600, 600), players=players, ranked=True
    )
    for user in players:
        seating.get_ready(match_id=match.id, user_id=user.pk, cut="")
    return match


def resign(match, user):
    with suppress(Refusal):  # the other one was first
        leaving.resign(match_id=match.id, user_id=user.pk)


def at_once(jobs):
    def run(job):
        try:
            job()
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(run, jobs))


def test_matches_that_finish_together_are_each_rated_once_even_during_a_rebuild(site, make_user):
    # Both orders of the same newcomers, on two ladders, which is what would deadlock.
    users = [make_user() for _ in range(3)]
    tables = [(deal(game, pair), pair) for _ in range(2) for pair in permutations(users, 2) for game in GAMES]
    endings = [partial(resign, match, user) for match, pair in tables for user in pair]

    at_once(endings[:24])
    assert [rating.matches for user in users for rating in user.ratings.all()] == [4] * 6
    assert list(problems()) == []

    set_void([match.id for match, _ in tables[:2]])
    at_once([rebuild, *endings[24:36], rebuild, *endings[36:]])
    assert Result.objects.filter(key__in=[match.id for match, _ in tables]).count() == 24
    assert [[rating.matches for rating in user.ratings.all()] for user in users] == [[7, 7], [7, 7], [8, 8]]
    assert list(problems()) == []
