"""`expert` at two seats. All but the last test hold whatever its network has learnt."""

from itertools import product
from random import Random

import numpy as np
import pytest

from benchmarks.mentiroso.ceiling import ceilings
from benchmarks.mentiroso.leads import best_lead
from benchmarks.mentiroso.matches import Matches, Seating
from benchmarks.mentiroso.tables import Tables
from benchmarks.mentiroso.train import new_player
from games.bots import mentiroso as bots
from games.bots.mentiroso.duel import guarded_move, is_guarded
from games.bots.mentiroso.endings import ENDING, LEAST_CHANCE, Hand, trained_leads
from games.bots.mentiroso.memory import CALLS_HOLDING, CALLS_LATE, JOKER, KINDS
from games.bots.simulation import NamedBot, play_match
from tests.games.rules.positions import MENTIROSO

#: With two ranks left, a leader who lies with chance `v` wins `v` against a rival who plays on, and
#: `(1 - v) + v * (1 - v)` against one who challenges. The two are equal at the golden section.
GOLDEN = (5**0.5 - 1) / 2


def test_the_lead_with_two_ranks_is_worth_the_golden_section():
    for groups in ((1, 1), (1, 3), (2, 2), (2, 3)):
        assert trained_leads()[Hand(groups, 0, 0)].chance == pytest.approx(GOLDEN, abs=0.002)


@pytest.mark.parametrize("hand", [Hand((1, 2, 3), 0, 0), Hand((1, 1, 4), 0, 0), Hand((2, 2), 3, 1)], ids=str)
def test_the_table_of_leads_is_what_solving_a_round_with_it_gives(hand):
    assert best_lead(hand, trained_leads()).chance == pytest.approx(trained_leads()[hand].chance, abs=0.005)


@pytest.mark.slow
def test_no_reply_wins_three_endings_in_five():
    entered = [chance for (hand, _), chance in ceilings().items() if len(hand.groups) == ENDING]
    assert 0.5 < max(entered) < 0.6


def won_with_two_pairs(*, challenges, seen_to_challenge=None, habit=CALLS_HOLDING):
    """It leads against an honest rival. It is bold if it has seen the rival's habit, and otherwise safe."""
    tables, rng = Tables(1500, 2), np.random.default_rng(1)
    hands = np.zeros((len(tables.all), 2, KINDS), np.int8)
    hands[..., :2] = 2
    tables.deal(tables.all, hands, 0 * tables.all)
    if seen_to_challenge is None:
        tables.memory.conceded[:] = ENDING
    else:
        tables.memory.occasions[:, 1, habit] = 8
        tables.memory.times[:, 1, habit] = 8 * seen_to_challenge
    winners = np.full(len(tables.all), -1)
    while (winners < 0).any():
        memory = tables.memory[tables.movers]
        claim = np.where(memory.plays, memory.claim, memory.hand.argmax(axis=1))
        cards = memory.hand * (np.arange(KINDS) == claim[:, None])
        cards[(memory.plays > 0) & ~memory.goes_out & challenges] = 0
        for table in np.flatnonzero(is_guarded(memory) & (tables.turn == 0) & (winners < 0)):
            claim[table], cards[table] = guarded_move(memory, table, rng)
        ended, won = tables.move(claim, cards)
        winners[ended] = np.where(winners[ended] < 0, won, winners[ended])
        tables.deal(ended, hands[ended], 0 * ended)
    return (winners == 0).mean()


@pytest.mark.parametrize("challenges", [True, False])
def test_a_bold_lead_gains_on_a_habit_and_loses_little_if_the_habit_was_bait(challenges):
    safe = won_with_two_pairs(challenges=challenges)
    assert safe > GOLDEN - 0.03
    assert won_with_two_pairs(challenges=challenges, seen_to_challenge=challenges) > safe + 0.08
    baited = won_with_two_pairs(challenges=challenges, seen_to_challenge=not challenges)
    assert LEAST_CHANCE - 0.03 < baited < safe


def test_it_remembers_a_rival_who_challenges_only_the_nearly_out():
    assert won_with_two_pairs(challenges=True, seen_to_challenge=True, habit=CALLS_LATE) > GOLDEN + 0.08


def test_a_rival_never_skips_the_ending_however_badly_the_network_plays():
    seating = Seating(tables={2: 300}, line_ups=(0, 1), packs=(1,))
    matches, blank, arrivals = Matches(2, seating, np.random.default_rng(1)), new_player(1), []
    tables = matches.tables
    for _ in range(150):
        before = np.count_nonzero(tables.memory.most[1::2, 0, :JOKER], axis=1)
        ended = matches.play([blank]).ended
        now = np.count_nonzero(tables.memory.hand[1::2, :JOKER], axis=1)
        leads_or_won = ((tables.turn == 1) & (tables.depth == 0)) | (tables.memory.sizes[1::2, 0] == 0)
        arrivals += now[leads_or_won & (before > ENDING)].tolist()
        matches.go_on(ended)
    assert min(arrivals) == ENDING


@pytest.mark.parametrize(("pack", "jokers"), list(product((40, 48), (False, True))))
def test_it_plays_by_the_rules_against_a_rival_who_keeps_quartets(pack, jokers):
    def hoarder(view, log, rng):
        if view["discarding"]:
            return {"type": "discard", "ranks": view["quartets"][len(view["discarded"]) % 2 :]}
        return rng.choice([bots.expert, bots.expert, bots.at_random])(view, log, rng)

    options = MENTIROSO.options({"seats": 2, "pack": pack, "jokers": jokers})
    line_up = [NamedBot("", bots.expert), NamedBot("", hoarder)]
    assert all(len(play_match(MENTIROSO, options, line_up, Random(seed)).moves) < 500 for seed in range(3))
