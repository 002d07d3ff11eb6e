from dataclasses import replace
from random import Random

import pytest

from games.bots.escoba import coach as escoba
from games.bots.escoba import weigh
from games.bots.escoba.reasons import reason, unseen_cards
from games.bots.escoba.thrown_away import points_thrown_away
from games.bots.review import coach_of, decisions_of, judge_piece
from games.rules.catalog import GAMES
from games.rules.escoba.captures import legal_moves
from tests.games.bots.matches import Stacked, simulated, stacked


def last_remark(match):
    (decision,) = decisions_of(match, len(match.moves) - 1, len(match.moves))
    return coach_of(match.game).judge(decision, Random(1))


def play(card, *capture):
    return {"type": "play", "card": card, "capture": list(capture)}


def test_escoba_remarks_stay_the_same_when_the_unseen_cards_are_redealt():
    moves = [play("12c"), play("11b"), play("7o")]
    match = stacked("escoba", "12c 7o 1e", "11b 5c 5e", "12o 12e 11o 11c", moves)
    seen = {"12c", "7o", "1e", "11b", "12o", "12e", "11o", "11c"}
    others = [card for card in match.shuffle.cards if card not in seen]
    Random(1).shuffle(others)
    redealt = replace(
        match, shuffle=Stacked([card if card in seen else others.pop() for card in match.shuffle.cards])
    )

    own, again = ([r for r in judge_piece(each, 0)[0] if r["seat"] == 0] for each in (match, redealt))

    assert match.shuffle.cards[3] != redealt.shuffle.cards[3]
    assert own == again
    assert any(remark.get("error") for remark in own)


def test_a_missed_escoba_is_a_mistake_with_its_better_move_and_reason():
    sweep = play("5c", "1o", "2c", "3e", "4b")
    remark = last_remark(stacked("escoba", "5c 1e 2e", "6o 6c 6e", "1o 2c 3e 4b", [play("1e")]))
    assert (remark["verdict"], remark["better"]) == ("mistake", sweep)
    assert remark["reason"] == {"code": "missed_escoba"}
    assert remark["cost"] > 1
    assert last_remark(stacked("escoba", "5c 1e 2e", "6o 6c 6e", "1o 2c 3e 4b", [sweep])) == {
        "verdict": "best"
    }


def test_moves_that_are_equal_by_symmetry_are_never_mistakes():
    match = stacked("escoba", "12c 12e 12b", "6o 6c 6e", "11o 11c 11e 11b", [play("12e")])
    (decision,) = decisions_of(match, 0, 1)
    verdicts = {escoba.judge(decision, Random(seed))["verdict"] for seed in range(5)}
    assert verdicts <= {"best", "close"}


def test_mistakes_are_beyond_the_noise_and_stand_on_new_samples():
    match = simulated("escoba")
    remarks, done = judge_piece(match, 0)
    mistakes = [remark for remark in remarks if remark["verdict"] == "mistake"]
    assert done == coach_of("escoba").piece
    assert mistakes
    for mistake in mistakes:
        assert mistake["cost"] >= max(0.1, 3 * (mistake["error"] - 0.01))
        (decision,) = decisions_of(match, mistake["move"] - 1, mistake["move"])
        view = decision.view | {"legal": [mistake["played"], mistake["better"]]}
        assert weigh(view, decision.log, Random(999), playouts=300)[0].move == mistake["better"]


def test_forced_and_automatic_moves_do_not_count():
    every = list(decisions_of(simulated("escoba"), 0, 36))
    forced = next(decision for decision in every if len(decision.view["legal"]) == 1)
    assert escoba.judge(forced, Random(1)) is None
    assert escoba.judge(replace(every[0], auto=True), Random(1)) is None
    assert escoba.sum_up([])["accuracy"] is None


def test_a_log_starts_again_with_each_hand():
    (decision,) = decisions_of(simulated("escoba", target=21), 36, 37)
    assert decision.log[0]["number"] == decision.view["hand_number"] == 2
    assert decision.log[0]["cards"] == decision.view["hand"]


def test_the_three_costliest_mistakes_are_the_moments():
    costs = {1: 0.2, 3: 1.5, 5: 0.4, 7: 0.9}
    remarks = [{"move": move, "verdict": "mistake", "cost": cost} for move, cost in costs.items()]
    remarks.append({"move": 9, "verdict": "close", "cost": 2})
    figures = {"decisions": 5, "mistakes": 4, "accuracy": 0.2, "cost": 3, "moments": [3, 7, 5]}
    assert escoba.sum_up(remarks) == figures


@pytest.mark.parametrize(
    ("hand", "table", "gone", "expected"),
    [
        # The first card of each hand was played, and the second was better.
        ("2c 12b 6e", "7e", "6o", {"code": "left_escoba", "total": 9, "rank": 6, "count": 2}),
        ("12b 10c", "7o 12c", "", {"code": "missed_seven_of_coins"}),
        ("7o 12b", "12c 12e", "10o", {"code": "left_seven_of_coins", "count": 3}),
        ("12b 12o", "5c 11c 11e", "", {"code": "fewer_coins", "count": 1}),
        ("12o 12b", "12c 12e", "", {"code": "laid_coins"}),
        ("12c 12b", "11c 11e", "", {"code": "plays_out"}),
        ("1c 12b", "12c 12e", "", {"code": "left_captures", "count": 8, "instead": 4, "unseen": 36}),
    ],
)
def test_reasons_count_only_the_cards_that_were_unseen(hand, table, gone, expected):
    hand, table = tuple(hand.split()), tuple(table.split())
    view = {"seat": 0, "hand": hand, "table": table, "hand_sizes": [len(hand), 3], "stock": 12}
    view["options"] = GAMES["escoba"].options(None)
    log = [{"type": "play", "card": card, "capture": []} for card in gone.split()]
    (played,), (better,) = (legal_moves((card,), table) for card in hand[:2])
    assert reason(view, log, played=played, better=better) == expected


def test_an_ending_names_the_points_that_the_solver_finds_lost():
    named = []
    for decision in decisions_of(simulated("escoba", target=21), 0, 108):
        view, log = decision.view, decision.log
        if view["stock"]:
            continue
        best, *others = weigh(view, log, Random(1), playouts=1)
        unseen = unseen_cards(view, log)
        assert len(unseen) == view["hand_sizes"][1 - view["seat"]]
        assert points_thrown_away(view, log, unseen, best.move, best.move) == []
        for other in others:
            if other.value < best.value - 0.5:
                named.append(points_thrown_away(view, log, unseen, other.move, best.move))
    assert len(named) > 2
    assert all(named)
