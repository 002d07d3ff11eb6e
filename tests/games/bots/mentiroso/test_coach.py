"""These hold for any sound weights: they use positions that no player would dispute, and properties."""

import json
from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from games.bots.mentiroso import coach
from games.bots.mentiroso.appraisal import Appraisal
from games.bots.mentiroso.costs import MISTAKE, Costs
from games.bots.mentiroso.explanations import SENTENCES, explain
from games.bots.mentiroso.puzzles import CHALLENGE, legal_moves
from games.bots.mentiroso.reasons import reason
from games.bots.puzzles import Situation, solve_mistake
from games.bots.review import Decision, decisions_of, digest, is_sound, judge_piece, write_review
from games.rules.cards import RANK, RANKS, in_order
from games.rules.mentiroso.game import GAME
from games.rules.record import PlayedMove
from tests.games.bots.matches import simulated, stacked

TABLES = [{"seats": 2}, {"seats": 3, "pack": 48, "jokers": True}, {"seats": 5}]


def claim(rank, cards):
    return {"type": "play", "cards": cards.split(), "claim": rank}


def late_view(mine, theirs, their_play=None):
    """For two, with every rank that neither holds discarded. With no play to answer, it is my lead."""
    match, hands = stacked("mentiroso", "", ""), (in_order(theirs.split()), in_order(mine.split()))
    gone = tuple(sorted(set(RANKS[40]) - {RANK[card] for hand in hands for card in hand}))
    late = replace(GAME.start(match.options, match.shuffle).position, hands=hands, discarded=gone)
    return (late.play(their_play, match.shuffle).position if their_play else replace(late, turn=1)).view(1)


def judged(view, move, *, auto=False):
    return coach.judge(Decision(2, view, [], move, auto), Random(1))


@cache
def at_random(table):
    match = simulated("mentiroso", **TABLES[table])
    return replace(match, moves=match.moves[:40])


def test_a_claim_is_judged_the_same_whatever_its_hidden_card_was():
    def remark(card):
        match = stacked("mentiroso", "7o 1o 2o", "7c 7e 3o", moves=[claim(7, card), CHALLENGE])
        return judge_piece(match, 1)[0][0]

    assert remark("7o") == remark("1o")
    assert 0 < remark("7o")["chance"] < 1


def test_taking_the_pile_instead_of_going_out_is_a_mistake():
    view = late_view("7o", "7c 7e 7b 1o 1c 1e 1b", claim(7, "7c 7e"))
    remark = judged(view, CHALLENGE)
    assert (remark["better"], remark["reason"]["code"]) == (claim(7, "7o"), "go_out")
    assert coach.fault(remark).cost == remark["cost"] >= MISTAKE
    assert (judged(view, claim(7, "7o"))["verdict"], judged(view, claim(7, "7o"))["cost"]) == ("fair", 0)
    assert coach.fault(judged(view, CHALLENGE, auto=True)) is None


def test_a_lead_has_the_keys_of_an_answer_and_a_discard_no_remark():
    lead = judged(late_view("7o 7c", "7e 7b 1o 1c 1e 1b"), claim(1, "7o 7c"))
    assert (coach.fault(lead).kind, lead["better"]) == ("rank", claim(7, "7o 7c"))
    assert {"challenged", "chance", "provable", "by", "claim", "count", "pile", "held"} <= set(lead)
    assert judged({}, {"type": "discard", "ranks": []}) is None


MINE, THEIRS = "1o 1c 1e 2o 2c 3o 7o", "1b 2e 2b 3c 3e 3b 7c 7e 7b"


@pytest.mark.parametrize(
    ("their_play", "played", "better", "expected"),
    [
        (claim(1, "1b 2e"), claim(1, "1o"), CHALLENGE, {"code": "proof_in_hand", "held": 3, "count": 2}),
        (claim(5, "1b"), claim(5, "1o"), CHALLENGE, {"code": "proof_discarded", "part": "challenge"}),
        (None, claim(5, "1o"), claim(1, "1o"), {"code": "rank_gone", "part": "rank"}),
        (None, claim(7, "1o 7o"), claim(7, "7o"), {"code": "exposed", "part": "number", "theirs": 3}),
        (None, claim(7, "7o"), claim(1, "1o"), {"code": "next_holds", "theirs": 3, "instead": 1}),
        (None, claim(1, "1o"), claim(1, "1o 1c 1e"), {"code": "too_few", "count": 1, "instead": 3}),
        (None, claim(1, "1o 2o"), claim(1, "1o"), {"code": "too_many", "part": "number"}),
        (claim(1, "1b"), claim(1, "2o"), claim(1, "1o"), {"code": "needless_lie", "stake": 2}),
        (claim(1, "1b"), claim(1, "2o"), claim(1, "3o"), {"code": "ranks_left", "left": 4, "instead": 3}),
        (claim(1, "1b"), claim(1, "1o"), claim(1, "2o"), {"code": "keep_true", "part": "cards", "kept": 3}),
        (claim(1, "1b"), claim(1, "3o"), claim(1, "7o"), {"code": "plays_out"}),
    ],
)
def test_a_reason_names_the_part_and_counts_right(their_play, played, better, expected):
    why = reason(Appraisal(late_view(MINE, THEIRS, their_play), []), played=played, better=better)
    assert why.items() >= expected.items()
    assert "%" not in explain(why, str)


def test_only_ranks_of_which_the_same_is_known_are_interchangeable():
    likeness = Costs(late_view(MINE, THEIRS), []).likeness
    assert likeness(claim(3, "3o")) == likeness(claim(7, "7o")) != likeness(claim(7, "3o"))
    assert likeness(claim(1, "1o 3o")) == likeness(claim(1, "1e 7o")) != likeness(claim(1, "1o 2o"))


@pytest.mark.parametrize("table", range(len(TABLES)))
def test_the_mix_is_free_and_any_other_move_has_a_cost_and_a_sentence(table):
    rng = Random(table)
    for decision in decisions_of(at_random(table), 20, 30):
        if "play" in decision.view["actions"]:
            costs, moves = Costs(decision.view, decision.log), legal_moves(decision.view)
            moves = rng.sample(moves, min(len(moves), 30))
            assert set(costs.of(costs.mix)) == {0}
            assert all(0 <= cost <= 1 for cost in costs.of(moves))
            for played, better in pairwise(moves):
                assert "%" not in explain(reason(costs.appraisal, played=played, better=better), str)


def test_a_mistake_is_mended_by_a_legal_move_of_the_mix_that_a_retry_gives_too():
    mistakes = 0
    for match in map(at_random, range(len(TABLES))):
        for decision in decisions_of(match, 0, 40):
            remark = coach.judge(decision, Random(0))
            if remark and (fault := coach.fault(remark)):
                mistakes += 1
                so_far, better = replace(match, moves=match.moves[: decision.number - 1]), remark["better"]
                Situation.of(so_far).after(better)
                assert fault.kind in coach.COACH.kinds
                assert json.loads(json.dumps(remark))["reason"]["code"] in SENTENCES
                assert GAME.parse_move(better) == better in Costs(decision.view, decision.log).mix
                assert is_sound("mentiroso", replace(decision, move=better))
                solution = solve_mistake(so_far, decision.move, Random(5))
                assert (solution.best[0], solution.explanation) == (better, remark["reason"])
                assert solve_mistake(so_far, better, Random(5)) is None
    assert mistakes


def test_habits_count_each_seats_own_moves():
    turns = [
        (0, claim(7, "1o")),  # a lie that gets through
        (1, claim(7, "7c")),
        (0, claim(7, "2o")),  # one with a seven in hand, which is caught
        (1, CHALLENGE),
        (1, claim(3, "3o")),
    ]
    moves = [*(PlayedMove(*turn) for turn in turns), PlayedMove(0, CHALLENGE, auto=True)]
    # Each has two of every rank, so that no quartet comes up.
    first, second = ("1o 2o 7o 1c 2c 7b 3e 3b", "1e 2e 7c 1b 2b 7e 3o 3c")
    for rank in (4, 5, 6, 10, 11, 12):
        first, second = f"{first} {rank}o {rank}c", f"{second} {rank}e {rank}b"
    match = replace(stacked("mentiroso", first, second), moves=moves)
    review = write_review(match, judge_piece(match, 0)[0])
    liar, caller = (seat["habits"] for seat in digest("mentiroso", review))
    assert (review["format"], [seat["decisions"] for seat in review["seats"]]) == (2, [2, 3])
    assert list(liar) == list(coach.COACH.habits)
    assert list(liar.values()) == [[2, 2], [1, 1], [1, 1], [0, 0], [1, 2], [0, 1], [0, 0], [0, 0]]
    assert list(caller.values()) == [[0, 2], [0, 1], [0, 2], [0, 0], [0, 0], [1, 2], [1, 1], [1, 2]]
