from collections import Counter

import pytest

from tests.games.rules.positions import ESCOBA, MENTIROSO, escoba, mentiroso, move, simulated


def tally(game, position, *moves):
    options, steps = position.options.dump(), []
    for raw in moves:
        step = move(position, raw)
        steps.append((step, raw.get("auto", False)))
        position = step.position
    return game.tally(options, steps)


def put(card, claim, **more):
    return {"type": "play", "cards": [card], "claim": claim, **more}


def test_lies_and_challenges_go_to_whoever_made_them():
    position = mentiroso("1o 2o 3o 4o", "1c 2c 3c 4c")
    challenge = {"type": "challenge"}
    # The first lie gets through, the second is caught, and then the truth is doubted.
    moves = [put("2o", 1), put("2c", 1), challenge, put("1o", 1), challenge]
    assert tally(MENTIROSO, position, *moves) == [
        Counter(plays=2, lies=1, challenges=1, right_challenges=1),
        Counter(plays=1, lies=1, caught=1, challenges=1),
    ]


def test_a_lie_with_the_last_cards_is_caught_by_nobody_in_particular():
    counts = tally(MENTIROSO, mentiroso("2o", "1c"), put("2o", 1))
    assert counts == [Counter(plays=1, lies=1, caught=1), Counter()]


def test_automatic_plays_and_challenges_are_nobodys():
    moves = [put("2o", 1, auto=True), {"type": "challenge", "auto": True}]
    assert tally(MENTIROSO, mentiroso("1o 2o", "1c"), *moves) == [Counter(), Counter()]


@pytest.mark.parametrize("auto", [False, True])
def test_a_hand_of_escoba_counts_for_those_who_played_all_of_it(auto):
    sweep = {"type": "play", "card": "7o", "capture": ["10c"], "auto": auto}
    last = {"type": "play", "card": "1b", "capture": []}
    position = escoba("7o", "1b", table="10c", options={"scoring": "sevens"})
    at_stake = Counter(
        hands=1, cards_at_stake=1, coins_at_stake=1, seven_of_coins_at_stake=1, sevens_at_stake=1
    )
    won = Counter(escobas=1, points=5, cards_won=1, coins_won=1, seven_of_coins_won=1, sevens_won=1)
    assert tally(ESCOBA, position, sweep, last) == [Counter() if auto else at_stake + won, at_stake]
    assert tally(ESCOBA, position, sweep) == [Counter(), Counter()]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", [{"scoring": "prime_points"}, {"seats": 4, "teams": True}])
def test_a_sides_counts_add_up_to_its_score(options, seed):
    match = simulated(ESCOBA, options, seed)
    steps = [ESCOBA.start(match.options, match.shuffle)]
    for played in match.moves:
        steps.append(steps[-1].position.play(played.move, match.shuffle))
    counts = ESCOBA.tally(match.options, [(step, False) for step in steps])
    for seats, score in zip(ESCOBA.sides(match.options), match.result["scores"], strict=True):
        first = counts[seats[0]]
        categories = sum(first[each.count] for each in ESCOBA.statistics if each.is_share)
        assert categories + sum(counts[seat]["escobas"] for seat in seats) == first["points"] == score
