"""The order of a round robin or a group."""

import json
from dataclasses import replace
from itertools import groupby, permutations
from pathlib import Path
from random import Random

import pytest

from tests.tournaments.formats.knockouts import played, played_out, without
from tests.tournaments.formats.playing import by_entrant, event_with, tables_of
from tournaments.formats import catalog
from tournaments.formats.bracket import group_standings
from tournaments.formats.snapshot import Format

CASES = {each["case"]: each for each in json.loads(Path(__file__).with_name("leagues.json").read_text())}


def result_in(case):
    """Gives a table its result from lines such as "J2 beats J1 21-12"."""
    scores = {}
    for winner, _, loser, score in map(str.split, case["results"]):
        one, other = int(winner[1:]), int(loser[1:])
        scores[one, other], scores[other, one] = map(int, score.split("-"))
    return lambda table: scored(table, scores[table.entrants], scores[table.entrants[::-1]])


def scored(table, one, other):
    return replace(table, scores=(one, other), places=(1 + (other > one), 1 + (one > other)))


def league_of(case, system=Format.ROUND_ROBIN, **plan):
    size, result = len(case["order"]), result_in(case)
    event = played(event_with(system, size, group_size=size, **plan), result=result)
    if "withdraws" in case:
        assert case["withdraws"] == "J6, after round 1"
        event = without(event, 6)
    return played_out(event, result)


def names(rows):
    return [f"J{row.entrant}" for row in rows]


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_worked_leagues_and_groups(case):
    assert names(catalog.standings(league_of(case))) == case["order"]
    event = league_of(case, Format.GROUPS_KNOCKOUT)
    assert names(group_standings(event)["A"]) == case["order"]
    assert [f"J{entrant}" for entrant in tables_of(event)[-1].entrants] == case["order"][:2]


def test_the_working_has_each_step_that_parted_them():
    def steps(case, entrant):
        figure = by_entrant(league_of(CASES[case]))[entrant].tiebreaks["direct_encounter"]
        return [
            (step.name, step.figure.value, sorted(term.opponents[0] for term in step.figure.working))
            for step in figure.steps
        ]

    assert steps("three-way", 1) == [("direct_difference", 8, [2, 3])]
    assert steps("three-way", 4) == []
    assert steps("head-to-head-again", 6) == [("direct_again", 1, [3])]


@pytest.mark.parametrize("system", [Format.ROUND_ROBIN, Format.GROUPS_KNOCKOUT])
def test_an_early_leavers_win_counts_for_nobody(system):
    rows = by_entrant(league_of(CASES["league-withdrawal"], system))
    assert (rows[6].points.value, rows[6].tiebreaks["score_difference"].value, rows[1].losses) == (0, 0, 1)
    assert rows[1].points.working[0].kind == "void"


@pytest.mark.parametrize(("rounds", "points"), [(1, [3, 2, 1, 0, 0]), (2, [4, 3, 2, 1, 0])])
def test_a_leavers_results_stand_from_exactly_half(rounds, points):
    event = played_out(without(played(event_with(Format.ROUND_ROBIN, 5), rounds), 5))
    assert sum(5 in table.entrants for table in tables_of(event)) == rounds
    assert [row.points.value for row in catalog.standings(event)] == points


def split(level, key):
    return [list(part) for _, part in groupby(sorted(level, key=key, reverse=True), key)]


def reference(event, tiebreaks):
    """The rules, written as plainly as they can be."""
    everyone = [each.id for each in event.entrants]
    scores = {}
    for table in tables_of(event):
        scores[table.entrants], scores[table.entrants[::-1]] = table.scores, table.scores[::-1]
    left = [each.id for each in event.entrants if each.last_round is not None]
    early = [each for each in left if sum(one == each for one, _ in scores) < (len(everyone) - 1) / 2]
    counted = [each for each in everyone if each not in early]

    def won(one, other):
        if (one, other) not in scores:
            return one != other and other in left
        own, theirs = scores[one, other]
        return 1 if own > theirs else 0.5 if own == theirs else 0

    def points(one, among=counted):
        return sum(won(one, other) for other in among)

    def difference(one, among=counted):
        return sum(scores[one, other][0] - scores[one, other][1] for other in among if (one, other) in scores)

    def direct(level):
        for measure in (points, difference):
            if len(parts := split(level, {one: measure(one, level) for one in level}.get)) > 1:
                return [smaller for part in parts for smaller in direct(part)]
        return [level]

    ways = {
        "direct_encounter": direct,
        "score_difference": lambda level: split(level, difference),
        "sonneborn_berger": lambda level: split(
            level, lambda one: sum(won(one, x) * points(x) for x in counted)
        ),
    }
    parts = split(counted, points)
    for name in tiebreaks:
        parts = [smaller for part in parts for smaller in ways[name](part)]
    return [entrant for part in parts for entrant in sorted(part)] + early


@pytest.mark.parametrize(
    "order", list(permutations(["direct_encounter", "sonneborn_berger", "score_difference"]))
)
def test_random_leagues_agree_with_a_plain_reference(order):
    lot = Random(" ".join(order))

    def result(table):
        return scored(table, lot.randrange(4), lot.randrange(4))

    for _ in range(80):
        size = lot.randint(4, 9)
        event = played(
            event_with(Format.ROUND_ROBIN, size, tiebreaks=order), lot.randint(2, size - 1), result
        )
        if lot.random() < 0.4:
            event = without(event, lot.randint(1, size))
        event = played_out(event, result)
        assert [row.entrant for row in catalog.standings(event)] == reference(event, order)
