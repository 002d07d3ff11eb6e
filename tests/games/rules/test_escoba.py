from dataclasses import replace
from itertools import count

import pytest

from games.rules.errors import IllegalMove
from games.rules.escoba.captures import PACK, total
from games.rules.escoba.scoring import categories
from tests.games.rules.positions import ESCOBA, cards, escoba, move, seen, shuffle_for

EVENS = " ".join(f"{rank}{suit}" for rank in (2, 4, 6, 10, 12) for suit in "oceb")


def playing(card, capture=""):
    return {"type": "play", "card": card, "capture": capture.split()}


def category(name, *piles, scoring="prime_and_sevens"):
    return next(each for each in categories(list(map(cards, piles)), scoring) if each["name"] == name)


def test_a_card_takes_either_fifteen_and_a_player_may_play_another_card():
    position = escoba("5o 12b", "2b", table="4c 1e 12c 5b")
    fives = [each for each in position.view(0)["legal"] if each["card"] == "5o"]
    assert sorted(each["capture"] for each in fives) == [["12c"], ["1e", "4c", "5b"]]
    assert move(escoba("5o 1b", "2b", table="12c"), playing("1b")).position.table == ("12c", "1b")


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (playing("5o", "12c 4c 1e 5b"), "add up to 25"),
        (playing("5o", "4c"), "add up to 9"),
        (playing("5o", "5b 5b"), "5b is named twice"),
        (playing("5o", "5o 5b"), "5o is named twice"),
        (playing("5o"), "must capture"),
        (playing("5e", "12c"), "5e is not in your hand"),
        (playing("5o", "12b"), "12b is not on the table"),
    ],
)
def test_an_illegal_move_names_its_cause(raw, cause):
    with pytest.raises(IllegalMove, match=cause):
        move(escoba("5o", "5e", table="4c 1e 12c 5b"), raw)


def test_the_order_of_a_capture_does_not_matter():
    position = escoba("5o", "2b", table="4c 1e 12c 5b")
    assert move(position, playing("5o", "5b 1e 4c")) == move(position, playing("5o", "4c 5b 1e"))


def test_only_the_seat_to_move_sees_legal_moves():
    position = escoba("5o", "5e", table="12c")
    assert [position.view(seat)["legal"] for seat in (0, 1, None)] == [[playing("5o", "12c")], [], []]


def test_emptying_the_table_is_an_escoba_but_leaving_a_card_on_an_empty_one_is_not():
    sweep = move(escoba("5o 2o", "3b 4b", table="12c"), playing("5o", "12c"))
    assert (seen(sweep)[0]["escoba"], sweep.position.escobas) == (True, (1, 0))
    after = move(sweep.position, playing("3b"))
    assert (seen(after)[0]["escoba"], after.position.escobas) == (False, (1, 0))


def test_partners_share_a_pile():
    position = escoba("1b", "2b", "5o", "3b", table="12c", options={"teams": True}, turn=2)
    view = move(position, playing("5o", "12c")).position.view(None)
    assert (view["captured"], view["escobas"]) == ([2, 0], [1, 0])


@pytest.mark.parametrize("hand_number", [1, 2])
@pytest.mark.parametrize(("made", "escobas"), [(15, 1), (30, 2)])
def test_an_opening_fifteen_or_thirty_goes_to_that_hands_dealer(hand_number, made, escobas):
    shuffles = (shuffle_for(2, number) for number in count())
    shuffle = next(each for each in shuffles if total(each.deck(PACK, hand_number)[6:10]) == made)
    step = ESCOBA.start(ESCOBA.options({}), shuffle)
    while step.position.hand_number < hand_number:
        step = step.position.play(step.position.view(step.position.turn)["legal"][0], shuffle)
    dealer = (shuffle.first_dealer() + hand_number - 1) % 2
    four = list(shuffle.deck(PACK, hand_number)[6:10])
    assert seen(step)[-1] == {"type": "opening", "seat": dealer, "capture": four, "escobas": escobas}
    view = step.position.view(None)
    assert (view["table"], view["turn"], view["stock"]) == ([], 1 - dealer, 30)
    assert (view["escobas"][dealer], view["escobas"][1 - dealer]) == (escobas, 0)
    assert (view["captured"][dealer], step.position.last_taker) == (4, dealer)


def test_leftovers_go_to_the_last_capture_and_the_next_hand_starts_clean():
    position = escoba("4o", "", table="6c", piles=["7o 1c", "2c"], last_taker=1, escobas=(2, 0))
    step = move(position, playing("4o"))
    leftovers = {"side": 1, "cards": ["4o", "6c"]}
    assert seen(step)[1] == {"type": "score", "points": [3, 1], "leftovers": leftovers}
    view = step.position.view(0)
    assert (view["hand_number"], view["dealer"], view["scores"], view["escobas"]) == (2, 0, [3, 1], [0, 0])
    assert (view["last_hand"]["escobas"], view["last_hand"]["leftovers"]) == ([2, 0], leftovers)
    assert view["last_hand"]["categories"][1] == {
        "name": "coins",
        "counts": [1, 1],
        "winner": None,
        "tied": True,
    }


def test_a_point_needs_the_lead_and_no_majority():
    assert category("cards", "1o 2o 3o", "1c 2c", "1e 2e")["winner"] == 0
    assert category("cards", "1o 2o", "1c 2c", "1e")["winner"] is None
    assert category("cards", "1o 2o", "1c", "1e")["tied"] is False


def test_the_two_primes_can_disagree():
    piles = ("7o 7c 7e 12b", "6o 6c 6e 7b")
    assert category("prime", *piles)["winner"] == 0
    by_points = category("prime_points", *piles, scoring="prime_points")
    assert (by_points["counts"], by_points["winner"]) == ([73, 75], 1)


@pytest.mark.parametrize(
    ("first", "second", "winner", "tied"),
    [
        ("1o 2c 2e 2b", "5o 5c 5e 5b", 0, False),
        ("1o 1c 1e 1b", "6o 12c 12e 12b", 1, False),
        ("2o 10c 10e 10b", "12o 2c 12e 12b", None, True),
        ("7o 7c 7e", "10o 10c 10e 10b", 1, False),
        ("7o 7c 7e", "6o 6c 6b", None, False),
    ],
)
def test_the_prime(first, second, winner, tied):
    prime = category("prime", first, second)
    assert (prime["winner"], prime["tied"]) == (winner, tied)


def test_a_side_that_lacks_a_suit_has_no_prime_points():
    prime = category("prime_points", "7o 6o 7c 7e", "10b 10o 10c 10e", scoring="prime_points")
    assert (prime["counts"], prime["winner"], prime["cards"][0]) == ([None, 40], 1, ["7o", "7c", "7e"])


@pytest.mark.parametrize(
    ("scoring", "points"), [("prime", 4), ("prime_points", 4), ("sevens", 4), ("prime_and_sevens", 5)]
)
def test_the_points_of_a_hand(scoring, points):
    position = escoba("12b", "", piles=["7o 7c 7e 7b", ""], last_taker=0, options={"scoring": scoring})
    assert move(position, playing("12b")).position.scores == (points, 0)


@pytest.mark.parametrize(
    ("before", "over"), [((20, 3, 3), True), ((19, 3, 3), False), ((20, 21, 3), False), ((20, 22, 3), True)]
)
def test_the_match_ends_with_a_sole_leader_on_the_target(before, over):
    position = escoba("12b", "", "", last_taker=0, scores=before)
    after = move(position, playing("12b")).position
    assert (after.scores[0], after.turn is None) == (before[0] + 1, over)


def test_equal_scores_share_a_place():
    assert replace(escoba("", "", "", ""), scores=(9, 21, 4, 9)).places() == [2, 1, 4, 2]


def test_the_largest_position():
    position = escoba("1o 1c 1e", "3o", table=EVENS)
    legal = position.view(0)["legal"]
    assert len(legal) == len({(each["card"], frozenset(each["capture"])) for each in legal}) == 972
    assert all(total(move(position, each).position.piles[0]) == 15 for each in legal)
