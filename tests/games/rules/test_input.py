"""Options and moves as they come from outside."""

import pytest

from games.rules.catalog import game_named
from games.rules.errors import BadOptions, MalformedMove
from tests.games.rules.positions import ESCOBA, MENTIROSO

HUGE = "x" * 100_000


def test_options_take_their_defaults():
    assert ESCOBA.options(None) == {
        "seats": 2,
        "teams": False,
        "target": 21,
        "scoring": "prime",
        "bonuses": False,
    }
    assert MENTIROSO.options({"target": 2}) == {"seats": 2, "pack": 40, "jokers": False, "target": 2}


@pytest.mark.parametrize(
    ("game", "given", "cause"),
    [
        (ESCOBA, [], "JSON object"),
        (ESCOBA, {"seats": 5}, "seats"),
        (ESCOBA, {"seats": 2.0}, "seats"),
        (ESCOBA, {"seats": "2"}, "seats"),
        (ESCOBA, {"seats": 4, "teams": 1}, "teams"),
        (ESCOBA, {"teams": True}, "4 seats"),
        (ESCOBA, {"bonuses": 1}, "bonuses"),
        (ESCOBA, {"scoring": HUGE}, "scoring"),
        (ESCOBA, {"scoring": ["prime"]}, "scoring"),
        (ESCOBA, {"jokers": True}, 'no option "jokers"'),
        (ESCOBA, {HUGE: 1}, "no option"),
        (MENTIROSO, {"seats": 6}, "seats"),
        (MENTIROSO, {"pack": 52}, "40, 48"),
        (MENTIROSO, {"jokers": 0}, "jokers"),
        *((MENTIROSO, {"target": target}, "target") for target in (0, -1, True, 1.5, "3", None)),
    ],
)
def test_bad_options_are_named_briefly(game, given, cause):
    with pytest.raises(BadOptions, match=cause) as caught:
        game.options(given)
    assert len(str(caught.value)) < 150


@pytest.mark.parametrize("name", ["mus", None, [], 1])
def test_an_unknown_game(name):
    with pytest.raises(BadOptions, match="escoba, mentiroso"):
        game_named(name)


@pytest.mark.parametrize(
    ("game", "given", "ladder", "sides"),
    [
        (ESCOBA, {}, "escoba-2", [[0], [1]]),
        (ESCOBA, {"seats": 3}, "escoba-multi", [[0], [1], [2]]),
        (ESCOBA, {"seats": 4}, "escoba-multi", [[0], [1], [2], [3]]),
        (ESCOBA, {"seats": 4, "teams": True}, "escoba-pairs", [[0, 2], [1, 3]]),
        (MENTIROSO, {"seats": 3}, "mentiroso", [[0], [1], [2]]),
    ],
)
def test_ladders_and_sides(game, given, ladder, sides):
    options = game.options(given)
    assert (game.ladder(options), game.sides(options)) == (ladder, sides)
    assert ladder in game.ladders


@pytest.mark.parametrize(
    ("game", "raw"),
    [
        *(
            (game, raw)
            for game in (ESCOBA, MENTIROSO)
            for raw in (None, [], {}, {"type": []}, {"type": HUGE})
        ),
        (ESCOBA, {"type": "challenge"}),
        (ESCOBA, {"type": "play", "card": "5o"}),
        *(
            (ESCOBA, {"type": "play", "card": card, "capture": []})
            for card in ("8o", "j1", "5O", 5, [], HUGE)
        ),
        *((ESCOBA, {"type": "play", "card": "5o", "capture": bad}) for bad in ("12c", None, [["12c"]], [{}])),
        (MENTIROSO, {"type": "play", "cards": ["3o"]}),
        *((MENTIROSO, {"type": "play", "cards": ["3o"], "claim": bad}) for bad in (True, 3.0, "3", "joker")),
        *((MENTIROSO, {"type": "play", "cards": bad, "claim": 3}) for bad in ("3o", ["j5"], ["13o"], [HUGE])),
        *((MENTIROSO, {"type": "discard", "ranks": bad}) for bad in (None, 3, [True], ["3"], [[3]])),
    ],
)
def test_malformed_moves(game, raw):
    with pytest.raises(MalformedMove) as caught:
        game.parse_move(raw)
    assert len(str(caught.value)) < 150


def test_a_parsed_move_is_in_order_and_has_no_other_keys():
    raw = {"type": "play", "cards": ["j1", "12o", "3b"], "claim": 3, "auto": True, "seat": 1}
    assert MENTIROSO.parse_move(raw) == {"type": "play", "cards": ["3b", "12o", "j1"], "claim": 3}
