import pytest

from games.rules.errors import BadRecord
from games.rules.escoba.captures import PACK
from games.rules.record import Replay
from games.rules.verify import verify_record
from tests.games.rules.positions import ESCOBA, escoba, move, simulated, through_json

COINS = [card for card in PACK if card.endswith("o")]
SEVENS = ["7o", "7c", "7e", "7b"]
#: Any pile of these lacks a seven and a coin, and the last card played.
PLAIN = [card for card in PACK if card not in ("7b", "1o", "12b")]


def last_step(pile, *, seats=2, last_card="12b", **options):
    """The first side has the pile. The second has all else, and takes the last card as a leftover."""
    rest = [card for card in PACK if card not in (*pile, last_card)]
    piles = [" ".join(pile), " ".join(rest), "", ""][: 2 if options.get("teams") else seats]
    position = escoba(last_card, *[""] * (seats - 1), piles=piles, last_taker=1, options=options)
    return move(position, {"type": "play", "card": last_card, "capture": []})


def extra_points(pile, **table):
    on, off = (last_step(pile, bonuses=bonuses, **table).position.scores for bonuses in (True, False))
    return [more - usual for more, usual in zip(on, off, strict=True)]


@pytest.mark.parametrize("scoring", ["prime", "prime_points", "sevens", "prime_and_sevens"])
@pytest.mark.parametrize(
    ("pile", "extra"),
    [
        (COINS, [1, 0]),
        ([*COINS[1:], "1c"], [0, 0]),
        ([*SEVENS, *PLAIN[:8]], [1, 0]),
        (PLAIN[:30], [0, 0]),
        (PLAIN[:31], [2, 0]),
        (PACK[:-1], [4, 0]),
        (["1c"], [0, 4]),
    ],
)
def test_each_bonus_goes_with_any_scoring(pile, extra, scoring):
    assert extra_points(pile, scoring=scoring) == extra


@pytest.mark.parametrize(
    ("table", "extra"), [({"seats": 3}, 2), ({"seats": 4}, 2), ({"seats": 4, "teams": True}, 4)]
)
def test_31_cards_count_only_between_two_sides(table, extra):
    assert extra_points(PACK[:-1], **table)[0] == extra


def test_a_leftover_completes_a_bonus_on_the_sheet_and_in_the_statistics():
    step = last_step(PLAIN[:11], last_card="7b", bonuses=True, scoring="sevens")
    assert step.position.last_hand["bonuses"] == [{"name": "all_sevens", "winner": 1, "points": 1}]
    tallies = ESCOBA.tally(step.position.options.dump(), [(step, False)])
    assert [(each["bonus_points"], each["hands_with_bonuses"]) for each in tallies] == [(0, 1), (1, 1)]


def test_with_most_sevens_all_four_make_the_familiar_three_points():
    assert last_step(SEVENS, bonuses=True, scoring="sevens").position.scores[0] == 3


def test_a_record_verifies_only_with_the_bonuses_that_were_played():
    record = through_json(simulated(ESCOBA, {"bonuses": True, "target": 60}).record())
    verify_record(record)
    del record["options"]["bonuses"]
    with pytest.raises(BadRecord, match="“points” should be"):
        verify_record(record)


def test_options_without_the_key_play_without_bonuses():
    match = simulated(ESCOBA, {"target": 60})
    stored = {name: value for name, value in match.options.items() if name != "bonuses"}
    position = Replay(ESCOBA, stored, match.shuffle).play_all(match.moves).position
    assert list(position.scores) == match.result["scores"]
    assert "bonuses" not in position.last_hand
    verify_record(through_json(match.record() | {"options": stored}))
