from itertools import combinations, count
from random import Random

import pytest

from games.web.matchmaking.pairing import GATHERING_SECONDS, Party, pair, window
from games.web.matchmaking.queues import QUEUES

DUEL, SEVERAL, PAIRS = (QUEUES[name].layouts for name in ("escoba-2", "escoba-multi", "escoba-pairs"))


def party(*users, rating=1500, waited=0, **more):
    return Party(users=users, rating=rating, waited=waited, **more)


def seated(parties, layouts):
    return [set(table) for table in pair(parties, layouts, Random(0))]


def crowd(random, ladder):
    ids = count(1)
    return [
        party(
            *(next(ids) for _ in range(random.choice([1, 2]) if ladder.has_partners else 1)),
            rating=random.gauss(1500, 250),
            waited=random.uniform(0, 30),
            avoids=frozenset(random.sample(range(1, 20), random.randrange(3))),
            took_bots=random.choice([None, None, None, random.uniform(0, 10)]),
        )
        for _ in range(random.randrange(14))
    ]


def may_meet(one, other):
    blocked = one.avoids & set(other.users) or other.avoids & set(one.users)
    return not blocked and abs(one.rating - other.rating) <= window(max(one.waited, other.waited))


@pytest.mark.parametrize("ladder", QUEUES.values(), ids=QUEUES)
def test_whatever_the_crowd_every_table_is_a_fair_one(ladder):
    made = 0
    for seed in range(200):
        parties = crowd(Random(seed), ladder)
        tables = pair(parties, ladder.layouts, Random(seed))
        assert tables == pair(parties[::-1], ladder.layouts, Random(seed))
        people = [user for table in tables for user in table if user]
        assert len(people) == len(set(people))
        for table in tables:
            sides = [{table[seat] for seat in side} for side in ladder.game.sides(ladder.tables[len(table)])]
            group = [each for each in parties if set(each.users) & set(table)]
            assert group
            assert all(any(set(each.users) <= side for side in sides) for each in group)
            assert all(may_meet(*two) for two in combinations(group, 2))
            assert None not in table or all(each.took_bots is not None for each in group)
        made += len(tables)
    assert made > 100


def test_no_two_who_could_play_each_other_are_left_waiting():
    for seed in range(300):
        parties = crowd(Random(seed), QUEUES["escoba-2"])
        playing = set().union(*seated(parties, DUEL))
        left = [each for each in parties if each.users[0] not in playing]
        assert not any(may_meet(*two) for two in combinations(left, 2))


@pytest.mark.parametrize(("waited", "tables"), [(0, []), (11, []), (12, [{1, 2}])])
def test_the_window_widens_with_the_wait(waited, tables):
    assert seated([party(1, waited=waited), party(2, rating=1900)], DUEL) == tables


def test_the_longest_wait_gets_the_nearest_rating():
    assert seated([party(1, rating=1590), party(2, waited=5), party(3, rating=1580)], DUEL) == [{2, 3}]


def test_a_smaller_table_starts_only_after_a_wait_for_the_largest():
    assert seated([party(1), party(2), party(3)], SEVERAL) == []
    assert seated([party(1), party(2), party(3), party(4)], SEVERAL) == [{1, 2, 3, 4}]
    assert seated([party(1, waited=GATHERING_SECONDS), party(2), party(3)], SEVERAL) == [{1, 2, 3}]


def test_a_nearer_single_is_passed_over_when_only_a_pair_completes_the_table():
    assert seated([party(1, waited=1), party(2), party(3), party(4, 5, rating=1550)], PAIRS) == [{1, 2, 4, 5}]


def test_the_strongest_single_partners_the_weakest():
    (table,) = pair([party(n, rating=1500 + 10 * n) for n in range(1, 5)], PAIRS, Random(0))
    assert {1, 4} in ({*table[::2]}, {*table[1::2]})


def test_seats_are_drawn():
    assert (
        len({pair([party(1), party(2), party(3), party(4)], SEVERAL, Random(n))[0] for n in range(200)}) == 24
    )


def test_whoever_takes_the_bots_waits_a_moment_for_the_others():
    assert seated([party(1, took_bots=0)], SEVERAL) == [{1, None}]
    assert seated([party(1, took_bots=0), party(2)], SEVERAL) == []
    assert seated([party(1, took_bots=2), party(2, took_bots=0)], SEVERAL) == [{1, 2, None}]
    assert seated([party(1, took_bots=6), party(2)], SEVERAL) == [{1, None}]
