import pytest

from games.rules.result import Reason, conclude, leaving_ends_match
from tests.games.rules.positions import ESCOBA, escoba

ALONE, PAIRS = [[0], [1], [2]], [[0, 2], [1, 3]]


@pytest.mark.parametrize(
    ("teams", "scores", "left", "places"),
    [
        (False, (21, 9, 9, 3), [], [1, 2, 2, 4]),
        (False, (21, 9, 9, 3), [0], [4, 1, 1, 3]),
        (False, (21, 9, 8, 3), [2, 0], [3, 1, 3, 2]),
        (True, (21, 9), [0], [1, 2]),
        (True, (21, 9), [2, 0], [2, 1]),
    ],
)
def test_leavers_share_the_last_place(teams, scores, left, places):
    position = escoba("", "", "", "", options={"teams": teams}, scores=scores)
    result = conclude(ESCOBA, position.options.dump(), position, Reason.RESIGNED, left)
    assert result == {"reason": "resigned", "scores": list(scores), "places": places, "left": left}


def test_an_aborted_match_has_no_places():
    options = ESCOBA.options({})
    assert conclude(ESCOBA, options, escoba("", "", scores=(5, 2)), Reason.ABORTED, [])["places"] is None
    result = conclude(ESCOBA, options, None, Reason.ABORTED, [])
    assert result == {"reason": "aborted", "scores": [0, 0], "places": None, "left": []}


@pytest.mark.parametrize(
    ("sides", "left", "bots", "ends"),
    [
        (ALONE, [], [0, 1, 2], False),
        (ALONE, [0], [], False),
        (ALONE, [0], [1], False),
        (ALONE, [0], [1, 2], True),
        (ALONE, [0, 2], [], True),
        (PAIRS, [0, 1], [], False),
        (PAIRS, [0, 2], [], True),
    ],
)
def test_leaving_ends_a_match_with_one_side_or_no_person(sides, left, bots, ends):
    assert leaving_ends_match(sides, left=left, bots=bots) is ends
