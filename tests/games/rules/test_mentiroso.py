import pytest

from games.rules.errors import IllegalMove
from tests.games.rules.positions import MENTIROSO, mentiroso, move, seen, through_json

CHALLENGE = {"type": "challenge"}


def playing(cards, claim):
    return {"type": "play", "cards": cards.split(), "claim": claim}


def discarding(*ranks):
    return {"type": "discard", "ranks": list(ranks)}


def after(position, *moves):
    for raw in moves:
        step = move(position, raw)
        position = step.position
    return step


def taker_with(hand, played="3o"):
    """Seat 1 has just lost a challenge."""
    return after(mentiroso(f"{played} 6b 7b", hand, "5b 6c"), playing(played, 3), CHALLENGE).position


def test_only_the_player_sees_the_cards_played():
    step = move(mentiroso("3o 4o 5o", "1c"), playing("4o 3o", 7))
    public = {"type": "play", "seat": 0, "count": 2, "claim": 7}
    assert seen(step, 1) == seen(step) == [public]
    assert seen(step, 0) == [{**public, "cards": ["3o", "4o"]}]
    view = step.position.view(1)
    assert (view["pile"], view["claim"], view["last_play"]) == (2, 7, {"seat": 0, "count": 2})
    assert [step.position.view(seat)["actions"] for seat in (0, 1, None)] == [[], ["play", "challenge"], []]


@pytest.mark.parametrize(("last", "truthful", "taker"), [("3c j1", True, 2), ("3c 4c", False, 1)])
def test_a_challenge_turns_up_the_last_play_alone(last, truthful, taker):
    position = mentiroso("12o 1o", "3c 4c j1", "5b", options={"jokers": True})
    step = after(position, playing("12o", 3), playing(last, 3), CHALLENGE)
    public = {"type": "reveal", "seat": 1, "cards": last.split(), "claim": 3, "truthful": truthful}
    public |= {"challenger": 2, "taker": taker, "taken": 3}
    assert seen(step) == seen(step, 0) == [public]
    assert seen(step, taker) == [{**public, "pile": ["12o", *last.split()]}]
    view = step.position.view(taker)
    assert (view["turn"], view["pile"], view["claim"], view["last_play"]) == ((taker + 1) % 3, 0, None, None)
    assert "12o" in view["hand"]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([playing("", 3)], "one, two or three"),
        ([playing("1o 2o 3o 4o", 3)], "one, two or three"),
        ([playing("1o 1o", 1)], "1o is named twice"),
        ([playing("1c", 1)], "1c is not in your hand"),
        ([playing("j1", 1)], "j1 is not in your hand"),
        ([playing("1o", 8)], "rank of this pack"),
        ([playing("1o", 0)], "rank of this pack"),
        ([playing("1o", 10**100)], r"rank of this pack: [\d, ]{,40}\.$"),
        ([CHALLENGE], "no play to challenge"),
        ([discarding()], "just after taking the pile"),
        ([playing("1o", 1), playing("1c", 2)], "this round's rank, 1"),
    ],
)
def test_an_illegal_move_names_its_cause(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        after(mentiroso("1o 2o 3o 4o 5o", "1c 2c"), *moves)


def test_any_rank_of_the_pack_may_be_led_even_one_out_of_play():
    position = mentiroso("1o 2o", "1c", options={"pack": 48}, discarded=(8,))
    assert move(position, playing("1o", 8)).position.claim == 8


@pytest.mark.parametrize(("ranks", "held"), [((), 9), ((3,), 5), ((12, 3), 1)])
def test_the_taker_discards_all_some_or_none_of_their_quartets(ranks, held):
    position = taker_with("3c 3e 3b 12o 12c 12e 12b 1c")
    assert [position.view(seat)["quartets"] for seat in (0, 1, None)] == [[], [3, 12], []]
    assert (position.view(1)["actions"], position.view(None)["discarding"]) == (["discard"], True)
    step = move(position, discarding(*ranks))
    assert seen(step) == [{"type": "discard", "seat": 1, "ranks": sorted(ranks)}]
    view = step.position.view(2)
    assert (view["hand_sizes"][1], view["discarded"], view["actions"]) == (held, sorted(ranks), ["play"])


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (discarding(3, 3), "named twice"),
        (discarding(1), "all four cards: 3"),
        (playing("1c", 1), "First choose"),
        (CHALLENGE, "First choose"),
    ],
)
def test_a_pending_discard_allows_nothing_else(raw, cause):
    with pytest.raises(IllegalMove, match=cause):
        move(taker_with("3c 3e 3b 1c"), raw)


def test_the_quartet_choice_survives_being_stored():
    position = taker_with("3c 3e 3b 1c")
    loaded = MENTIROSO.load(position.view(None)["options"], through_json(position.dump()))
    assert loaded.view(1) == position.view(1)
    assert loaded.view(1)["quartets"] == [3]


@pytest.mark.parametrize("hand", ["3c 3e j1", "j1 j2 j3 j4"])
def test_jokers_make_no_quartet(hand):
    position = taker_with(hand)
    assert (position.discarding, position.turn) == (False, 2)


def test_true_last_cards_win_at_once():
    step = move(mentiroso("3o j1", "1c 2c", "1e"), playing("3o j1", 3))
    _, reveal, score = seen(step)
    assert (reveal["truthful"], reveal["taker"], reveal["challenger"], reveal["taken"]) == (
        True,
        None,
        None,
        0,
    )
    assert (score["points"], step.position.turn, step.position.places()) == ([1, 0, 0], None, [1, 3, 2])
    sheet = {"number": 1, "dealer": 2, "winner": 0, "reason": "last_cards", "points": [1, 0, 0]}
    assert step.position.view(None)["last_hand"] == {**sheet, "cards_left": [0, 2, 1]}


def test_false_last_cards_take_the_pile_and_do_not_win():
    step = after(mentiroso("3o 5o", "3c 4c"), playing("3o", 3), playing("3c 4c", 3))
    assert [event["type"] for event in seen(step)] == ["play", "reveal"]
    assert (step.position.hands[1], step.position.scores, step.position.turn) == (
        ("3o", "3c", "4c"),
        (0, 0),
        0,
    )


def test_discarding_the_last_cards_wins():
    position = move(taker_with("3c 3e 3b"), discarding(3)).position
    assert (position.scores, position.last_hand["reason"]) == ((0, 1, 0), "quartets")


def test_a_new_hand_brings_back_the_discards_and_passes_the_deal():
    position = mentiroso("3o", "1c", options={"target": 3}, discarded=(5,), plays=30)
    position = move(position, playing("3o", 3)).position
    assert (position.hand_number, position.dealer, position.turn, position.plays) == (2, 0, 1, 0)
    view = position.view(None)
    assert (view["discarded"], view["hand_sizes"], view["pile"], view["claim"]) == ([], [20, 20], 0, None)


@pytest.mark.parametrize(
    ("hands", "winner"),
    [(("1o 2o", "1c 2c", "1e 2e"), 0), (("1o 2o", "1c 2c", "1e"), 2), (("1o 2o", "1c", "1e"), 1)],
)
def test_the_thousandth_play_ends_a_hand(hands, winner):
    assert move(mentiroso(*hands, plays=998), playing("1o", 1)).position.last_hand is None
    sheet = move(mentiroso(*hands, plays=999), playing("1o", 1)).position.last_hand
    assert (sheet["winner"], sheet["reason"]) == (winner, "stalled")


def test_a_stalled_hand_waits_for_a_pending_discard():
    position = mentiroso("3o 3c 3e 1o 2o", "3b 1c", plays=998)
    position = after(position, playing("3o 3c 3e", 1), playing("3b 1c", 1)).position
    assert (position.plays, position.discarding, position.last_hand) == (1000, True, None)
    sheet = move(position, discarding(3)).position.last_hand
    assert (sheet["winner"], sheet["reason"], sheet["cards_left"]) == (1, "stalled", [2, 1])


def test_places_follow_hands_won_then_cards_left_over_all_hands():
    fields = {"scores": (2, 0, 1, 1, 1), "cards_left": (30, 0, 9, 10, 2)}
    position = mentiroso("3o", "1c", "1e 2e", "1b", "4o 4c 4e", options={"target": 3}, **fields)
    assert move(position, playing("3o", 3)).position.places() == [1, 5, 3, 3, 2]
