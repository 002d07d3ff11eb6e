import pytest

from tests.tournaments.formats.playing import by_entrant, event_with, finished, play_out, with_entrant
from tournaments.formats import catalog
from tournaments.formats.snapshot import Format, Table


def order(event):
    return [each.entrant for each in catalog.standings(event)]


def points(event):
    return [each.points.value for _, each in sorted(by_entrant(event).items())]


def working(figure):
    return [(term.round, term.kind, term.value, term.counted) for term in figure.working]


@pytest.mark.parametrize(
    ("system", "table_size", "names"),
    [
        (Format.SWISS, 2, ["buchholz_cut_1", "buchholz", "sonneborn_berger"]),
        (Format.SWISS, 4, ["opponents_average"]),
        (Format.ROUND_ROBIN, 2, ["direct_encounter", "sonneborn_berger"]),
        (Format.LIVES, 2, ["buchholz"]),
    ],
)
@pytest.mark.parametrize("first", [False, True])
def test_every_figure_is_the_sum_of_its_working(system, table_size, names, first):
    event = event_with(system, 11, table_size=table_size, difference_first=first)
    for each in catalog.standings(play_out(with_entrant(event, 4, last_round=2))):
        assert list(each.tiebreaks) == (
            ["score_difference", *names] if first else [*names, "score_difference"]
        )
        for figure in (each.points, *each.tiebreaks.values()):
            assert figure.value == pytest.approx(sum(term.value for term in figure.working if term.counted))


@pytest.mark.parametrize(
    ("table", "plan", "expected"),
    [
        (finished(1, 2, 3, 4), {}, [1, 2 / 3, 1 / 3, 0]),
        (finished(1, 2, 3, 4, places=(1, 2, 2, 4)), {}, [1, 0.5, 0.5, 0]),
        (finished(1, 2, 3), {}, [1, 0.5, 0, 0]),
        (finished(1, 2, 3, 4), {"place_points": (6, 3, 1, 0)}, [6, 3, 1, 0]),
        (finished(1, 2, 3), {"place_points": (6, 3, 1, 0)}, [6, 2, 0, 0]),
        (finished(1, 2, 3, 4, places=(1, 2, 3, 3), absent=(3, 4)), {}, [1, 2 / 3, 0, 0]),
        (finished(1, 2, places=(1, 1), absent=(1, 2)), {}, [0, 0, 0, 0]),
        (Table(entrants=(1, 2, 3, 4)), {}, [0, 0, 0, 0]),
    ],
)
def test_points_by_place(table, plan, expected):
    assert points(event_with(Format.SWISS, 4, [table], table_size=4, **plan)) == pytest.approx(expected)


@pytest.mark.parametrize(("system", "worth"), [(Format.SWISS, 1), (Format.ROUND_ROBIN, 0), (Format.LIVES, 0)])
def test_only_a_swiss_bye_scores(system, worth):
    assert points(event_with(system, 3, [finished(1, 2), 3])) == [1, 0, worth]


def test_rounds_after_a_withdrawal_are_draws_for_the_opponents_only():
    event = event_with(
        Format.SWISS, 4, [finished(1, 3), finished(2, 4)], [finished(1, 2), 4], [finished(1, 4), 2]
    )
    standings = by_entrant(with_entrant(event, 3, last_round=1))
    assert standings[3].points.value == 0
    assert working(standings[1].tiebreaks["buchholz"])[0] == (1, "played", 1, True)
    assert [term.kind for term in standings[3].points.working] == ["played", "withdrawn", "withdrawn"]


def test_unplayed_rounds_count_ones_own_score_and_a_missed_one_is_cut_first():
    event = event_with(
        Format.SWISS,
        4,
        [finished(1, 2, absent=(2,)), 3],
        [finished(2, 3), finished(1, 4)],
        [finished(2, 4), finished(1, 3, places=None)],
    )
    standings = by_entrant(with_entrant(event, 4, first_round=2))
    cut = {entrant: working(each.tiebreaks["buchholz_cut_1"]) for entrant, each in standings.items()}
    assert cut[1] == [(1, "walkover", 2, True), (2, "played", 0, False)]
    assert cut[2] == [(1, "absent", 2, False), (2, "played", 1, True), (3, "played", 0, True)]
    assert cut[3] == [(1, "bye", 1, False), (2, "played", 2, True)]
    assert cut[4][0] == (1, "unplayed", 0, False)


def test_the_opponents_average_leaves_out_absentees():
    event = event_with(Format.SWISS, 4, [finished(1, 2, 3, 4, absent=(4,))], table_size=4)
    assert by_entrant(event)[1].tiebreaks["opponents_average"].value == pytest.approx(0.5)


def test_the_organiser_can_put_the_score_difference_before_the_direct_encounter():
    rounds = [
        [finished(1, 4, scores=(21, 20)), finished(2, 3, scores=(21, 0))],
        [finished(4, 3, scores=(21, 20)), finished(1, 2, scores=(21, 20))],
        [finished(2, 4, scores=(21, 0)), finished(3, 1, scores=(21, 20))],
    ]
    assert order(event_with(Format.ROUND_ROBIN, 4, *rounds)) == [1, 2, 4, 3]
    event = event_with(Format.ROUND_ROBIN, 4, *rounds, difference_first=True)
    assert order(event) == [2, 1, 4, 3]
    assert by_entrant(event)[2].tiebreaks["score_difference"].value == 41


@pytest.mark.parametrize("system", [Format.SWISS, Format.ROUND_ROBIN, Format.LIVES])
def test_the_disqualified_come_last(system):
    event = event_with(system, 4, [finished(1, 4), finished(2, 3)])
    assert order(with_entrant(event, 1, last_round=1, disqualified=True))[-1] == 1
