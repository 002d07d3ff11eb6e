"""A knockout match that is level at its time limit plays on, until a hand ends with a leader."""

from types import SimpleNamespace

import pytest

from games.matches.models import Match
from games.matches.output import audit
from games.matches.output.state import current_state
from games.rules.result import is_level
from tests.tables import fresh, play_turn
from tests.tournaments.engine.playing import begin, come, outcome, wait

pytestmark = pytest.mark.django_db

SLOW = {"round_minutes": 1, "turn_seconds": 600}


@pytest.mark.parametrize(
    ("game", "seats", "system"),
    [("escoba", 2, "knockout"), ("escoba", 3, "knockout"), ("mentiroso", 2, "lives")],
)
def test_it_ends_with_the_first_hand_that_gives_a_leader(users, game, seats, system):
    tournament = begin(users[:seats], system, game=game, options={"seats": seats, "target": 50}, **SLOW)
    match = come(*users[:seats])
    assert not current_state(match, None)["clock"]["overtime"]
    wait(61)
    match = fresh(match)
    assert (match.status, current_state(match, None)["clock"]["overtime"]) == ("playing", True)
    while not match.is_over:
        assert match.position.places().count(1) > 1
        match = play_turn(match)
    assert (match.result["reason"], match.result["places"].count(1)) == ("time_limit", 1)
    assert outcome(tournament, *(seat.user for seat in match.chairs)) == match.result["places"]
    assert audit.problem_with(match) is None


@pytest.mark.parametrize(
    ("system", "entrants", "seats", "going_on"),
    [
        ("knockout", 7, 4, {2}),
        ("knockout", 5, 3, {1, 2}),
        ("double-knockout", 4, 2, {1}),
        ("groups-knockout", 4, 2, {None}),
        ("swiss", 4, 2, {None}),
    ],
)
def test_a_match_knows_how_many_go_on_from_it(system, entrants, seats, going_on):
    begin(entrants, system, options={"seats": seats}, **SLOW)
    assert set(Match.objects.values_list("going_on", flat=True)) == going_on


@pytest.mark.parametrize(
    ("places", "left", "going_on", "level"),
    [
        ([1, 1, 3, 4], [], 2, False),
        ([1, 2, 2, 4], [], 2, True),
        ([1, 2, 3, 3], [], 2, False),
        ([1, 2, 2, 4], [1], 2, False),
        ([1, 2, 3, 3], [0], 2, True),
        ([1, 1], [], 2, False),
    ],
)
def test_only_the_line_between_going_on_and_going_out_matters(places, left, going_on, level):
    position, sides = SimpleNamespace(places=lambda: places), [[seat] for seat in range(len(places))]
    assert is_level(position, sides, left=left, going_on=going_on) is level
