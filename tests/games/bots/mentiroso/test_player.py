from itertools import product
from random import Random
from statistics import mean

import pytest

from games.bots import mentiroso as bots
from games.bots.mentiroso.appraisal import key_of
from games.bots.mentiroso.memory import CAUGHT, CLAIMS
from games.bots.mentiroso.recall import MAX_EVENTS, recall
from games.bots.simulation import NamedBot, play_match
from games.rules.cards import JOKERS, RANK
from games.rules.mentiroso.claims import is_true
from games.rules.shuffle import Shuffle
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


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_the_expert_wins_most_hands_among_casual_bots(seats):
    won = [
        play({"seats": seats}, [bots.expert, *[bots.casual] * 4], seed).result["places"][0] == 1
        for seed in range(16)
    ]
    assert mean(won) > 1.5 / seats


def test_the_expert_saves_its_jokers_at_two_seats():
    def watched(view, log, rng):
        move = bots.expert(view, log, rng)
        if len(view["discarded"]) < 3 and set(view["hand"]) & set(JOKERS):
            plays.append(set(move.get("cards", ())))
        return move

    plays = []
    for seed in range(4):
        play({"seats": 2, "jokers": True}, [watched, bots.casual], seed)
    assert any(plays)
    assert not set(JOKERS) & set().union(*plays)


def test_the_expert_mixes_its_leads():
    dealt = MENTIROSO.start(MENTIROSO.options({"seats": 2}), Shuffle(bytes(32), ("", ""))).position
    assert len({key_of(bots.expert(dealt.view(dealt.turn), [], Random(seed))) for seed in range(30)}) > 1


def seen_by_the_last_mover(moves):
    """A long hand: nobody goes out."""
    rng, shuffle = Random(1), Shuffle(bytes(32), ("",) * 3)
    step = MENTIROSO.start(MENTIROSO.options({"seats": 3}), shuffle)
    events = list(step.events)
    while len(events) < moves or step.position.discarding:
        view = step.position.view(step.position.turn)
        move = bots.at_random(view, [], rng)
        if view["discarding"]:
            move["ranks"] = [] if view["discarded"] else view["quartets"][:1]
        elif len(move.get("cards", ())) == len(view["hand"]):
            move = (
                {"type": "challenge"} if view["pile"] else move | {"claim": 1 + (RANK[view["hand"][0]] == 1)}
            )
        step = step.position.play(MENTIROSO.parse_move(move), shuffle)
        events += step.events
    seat = step.position.turn
    return step.position.view(seat), [event.seen_by(seat) for event in events]


def test_of_a_long_hand_only_the_end_is_weighed_and_every_card_is_still_counted():
    view, log = seen_by_the_last_mover(2 * MAX_EVENTS)
    memory, seat = recall(view, log), view["seat"]
    assert memory.sizes[:3].tolist() == view["hand_sizes"][seat:] + view["hand_sizes"][:seat]
    assert memory.in_play.sum() == sum(view["hand_sizes"]) + view["pile"]
    assert MAX_EVENTS / 4 < memory.occasions[:, CLAIMS:CAUGHT].max(axis=1).sum() < MAX_EVENTS
