from itertools import product
from random import Random
from statistics import mean

import pytest

from games.bots import mentiroso as bots
from games.bots.simulation import NamedBot, play_match
from games.rules.mentiroso.claims import is_true
from tests.games.rules.positions import MENTIROSO, cards, mentiroso

TABLES = [
    {"seats": seats, "pack": pack, "jokers": jokers}
    for seats, pack, jokers in product((2, 3, 4, 5), (40, 48), (False, True))
]


def play(options, choosers, seed=0):
    line_up = [NamedBot("", choosers[seat % len(choosers)]) for seat in range(options["seats"])]
    return play_match(MENTIROSO, MENTIROSO.options(options), line_up, Random(seed))


@pytest.mark.parametrize("options", TABLES, ids=str)
def test_the_best_bots_finish_a_hand_at_every_table_without_stalling(options):
    assert len(play(options, [bots.expert, bots.strong, bots.casual]).moves) < 500


def test_a_seed_reproduces_a_hand():
    first, second = (play({"seats": 3}, [bots.expert, bots.strong]).moves for _ in range(2))
    assert first == second


def doubts_and_truths():
    """Every claim of many hands as the next player doubts it, and whether it was a lie."""
    found, plays = [], []

    def watched(choose):
        def bot(view, log, rng):
            if "challenge" in view["actions"]:
                last = plays[-1]
                lied = not all(is_true(card, last["claim"]) for card in last["cards"])
                found.append((bots.doubt(view, log), lied))
            plays.append(choose(view, log, rng))
            return plays[-1]

        return bot

    for options, seed in product(TABLES, range(2)):
        play(options, [watched(bots.casual), watched(bots.at_random), watched(bots.casual)], seed)
    return found


def test_only_a_lie_is_provable_and_longer_odds_are_lies_more_often():
    found = doubts_and_truths()
    assert {lied for doubt, lied in found if doubt.provable} == {True}
    assert not any(lied for doubt, lied in found if doubt.chance == 0)
    low, middle, high = (
        mean(lied for doubt, lied in found if least <= doubt.chance < least + 1 / 3)
        for least in (0, 1 / 3, 2 / 3)
    )
    assert low < 1 / 3
    assert low < middle < high
    assert high > 2 / 3


@pytest.mark.parametrize("bot", [bots.strong, bots.expert])
def test_they_go_out_when_they_can(bot):
    position = mentiroso("5o 5c", "1b 2b", pile=(cards("7b"),), claim=5, last_player=1)
    assert bot(position.view(0), [], Random(0)) == {"type": "play", "cards": ["5o", "5c"], "claim": 5}


@pytest.mark.parametrize(("plays", "moves"), [(100, {"play"}), (130, {"challenge", "play"})])
def test_only_a_hand_that_drags_on_leaves_some_moves_to_chance(plays, moves):
    """Playing on is best: the rival's last card is false, so it takes the pile with our cards in it."""
    position = mentiroso("5o 5c 1o 2o 3o", "1b", pile=(cards("7b 7c 7e"),), claim=5, last_player=1)
    view = position.view(0)
    lie = {"type": "play", "seat": 1, "count": 3, "claim": 5}
    caught = {"type": "reveal", "cards": ["7b", "7c", "7e"], "challenger": 0, "taker": 1}
    log = [{"type": "hand", "cards": view["hand"]}, *[lie, caught] * plays, lie]
    assert {bots.strong(view, log, Random(seed))["type"] for seed in range(20)} == moves
