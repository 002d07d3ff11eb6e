"""Published answers. They are not ours to copy, so they are read from beside the checkout."""

from itertools import combinations, groupby

import pytest

from tests.tournaments.formats.playing import event_with, finished, play_out
from tournaments.formats import catalog
from tournaments.formats.snapshot import Format
from tournaments.formats.standings.round_results import Kind, RoundResult
from tournaments.formats.standings.tiebreaks import Opposition


@pytest.mark.parametrize("size", range(3, 13))
def test_berger_tables_agree(cases, size):
    published = cases["berger"]["tables"][str(size + size % 2)]
    rounds = play_out(event_with(Format.ROUND_ROBIN, size)).rounds
    for drawn, pairs in zip(rounds, published, strict=True):
        assert [list(table.entrants) for table in drawn.tables] == [
            each for each in pairs if max(each) <= size
        ]
        assert list(drawn.byes) == [min(each) for each in pairs if max(each) > size]


def results_in(rounds):
    """The crosstable has half-point byes, which no event of ours gives, so it is read as results."""
    for number, entry in enumerate(rounds, 1):
        left = all(later["kind"] == "absent" for later in rounds[number - 1 :])
        kind = {
            "played": Kind.PLAYED,
            "bye": Kind.BYE,
            "forfeit": Kind.WALKOVER if entry["points"] else Kind.ABSENT,
            "requested_half_bye": Kind.UNPLAYED,
            "absent": Kind.WITHDRAWN if left else Kind.UNPLAYED,
        }[entry["kind"]]
        yield RoundResult(number, kind, entry["points"], (entry["opponent"],) if "opponent" in entry else ())


def test_swiss_tiebreaks_agree(cases):
    case = cases["tiebreak_swiss"]
    opposition = Opposition(
        {int(key): list(results_in(each["rounds"])) for key, each in case["players"].items()}
    )
    assert {str(key): score for key, score in opposition.adjusted.items()} == case["adjusted_score"]
    found = {
        "buchholz": opposition.buchholz(),
        "buchholz_cut1": opposition.buchholz_cut_1(),
        "sonneborn_berger": opposition.sonneborn_berger(),
    }
    for name, figures in found.items():
        expected = case["expected"][name]
        assert {key: figures[int(key)].value for key in expected} == expected, name


def test_round_robin_tiebreaks_agree(cases):
    case = cases["tiebreak_round_robin"]
    rounds = [[] for _ in range(5)]
    for key, player in case["players"].items():
        for tables, entry in zip(rounds, player["rounds"], strict=True):
            if int(key) < entry["opponent"]:
                places = {1: (1, 2), 0.5: (1, 1), 0: (2, 1)}[entry["points"]]
                forfeit = (int(key), entry["opponent"]) == (5, 6)
                tables.append(finished(int(key), entry["opponent"], places=places, absent=(5,) * forfeit))
    standings = catalog.standings(event_with(Format.ROUND_ROBIN, 6, *rounds))

    found = {str(each.entrant): each.tiebreaks["sonneborn_berger"].value for each in standings}
    assert found == case["expected"]["sonneborn_berger"]
    level = groupby(standings, lambda each: (each.points.value, each.tiebreaks["direct_encounter"].value))
    assert [[each.entrant for each in tied] for _, tied in level] == case["expected"][
        "direct_encounter_order"
    ]


def test_tables_of_four_have_no_repeats(cases):
    assert cases["multi_seat"]["cases"]
    for case in cases["multi_seat"]["cases"]:
        rounds = [[finished(*table, places=(1, 1, 1, 1)) for table in tables] for tables in case["previous"]]
        drawn = catalog.next_round(event_with(Format.SWISS, 16, *rounds, table_size=4))
        met = {
            frozenset(two) for tables in rounds for table in tables for two in combinations(table.entrants, 2)
        }
        pairs = [frozenset(two) for table in drawn.tables for two in combinations(table.entrants, 2)]
        assert len(pairs) == 24
        assert len(met.intersection(pairs)) == case["expected_repeat_pairs"]
