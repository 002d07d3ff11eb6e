"""`expert` at two seats. All but the last test hold whatever its network has learnt."""

from functools import partial
from itertools import product
from random import Random

import numpy as np
import pytest

from benchmarks.mentiroso.ceiling import ceilings
from benchmarks.mentiroso.leads import best_lead
from benchmarks.mentiroso.sparring import draw_styles, move_in_style
from benchmarks.mentiroso.tables import GOES_ON, PACKS, move, shuffled
from benchmarks.mentiroso.train import new_player
from games.bots import mentiroso as bots
from games.bots.mentiroso import equilibrium, player
from games.bots.mentiroso.duel import guarded_move, is_guarded
from games.bots.mentiroso.endings import ENDING, Hand, Round, trained_leads
from games.bots.mentiroso.features import rank_order
from games.bots.mentiroso.gambles import HABITS, LEAST_CHANCE, bold_mixes
from games.bots.mentiroso.memory import (
    CALLS_EARLY,
    CALLS_LAST,
    CALLS_LATE,
    KINDS,
    Memory,
    count_ranks,
    counted,
)
from games.bots.mentiroso.policy import OUTPUTS, PICKS, choose
from games.bots.simulation import NamedBot, play_match
from games.rules.cards import JOKERS
from games.rules.cards import pack as pack_of
from tests.games.bots.mentiroso.tables import dealt_table
from tests.games.rules.positions import MENTIROSO

#: With two ranks left, a leader who lies with chance `v` wins `v` against a rival who plays on, and
#: `(1 - v) + v * (1 - v)` against one who challenges. The two are equal at the golden section.
GOLDEN = (5**0.5 - 1) / 2
ALWAYS = 99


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


def dealt(groups):
    """Seat 0 leads with these groups, and its rival has the rest of their ranks."""
    hands = np.zeros((2, KINDS), np.int16)
    hands[:, : len(groups)] = [groups, 4 - np.array(groups)]
    return dealt_table(hands)


def won_with(groups, *, challenges_under, bold=True, seen=None):
    """It leads against an honest rival, who challenges when stuck or when it has under so many cards left.

    `seen` has how often the rival has shown each habit.
    """
    rng, winners = np.random.default_rng(1), []
    for _ in range(1500):
        table, winner = dealt(groups), GOES_ON
        if not bold:
            table.memories[0].conceded = ENDING
        for habit, rate in (seen or {}).items():
            table.memories[0].occasions[1, habit], table.memories[0].times[1, habit] = 8, 8 * rate
        while winner == GOES_ON:
            memory = table.memories[table.turn]
            claim = memory.claim if memory.plays else memory.hand.argmax()
            challenges = memory.plays and not memory.goes_out and memory.sizes[1] < challenges_under
            honest = claim, memory.hand * (np.arange(KINDS) == claim) * (not challenges)
            winner = move(
                table, *(guarded_move(memory, rng) if not table.turn and is_guarded(memory) else honest)
            )
        winners.append(winner)
    return winners.count(0) / len(winners)


@pytest.mark.parametrize("challenges", [True, False])
def test_a_bold_lead_gains_on_a_habit_and_loses_little_if_the_habit_was_bait(challenges):
    won = partial(won_with, (2, 2), challenges_under=ALWAYS * challenges)
    safe = won(bold=False)
    assert safe > GOLDEN - 0.03
    assert won(seen={CALLS_EARLY: challenges}) > safe + 0.08
    assert LEAST_CHANCE - 0.03 < won(seen={CALLS_EARLY: not challenges}) < safe


@pytest.mark.parametrize(("challenges_under", "habit"), [(4, CALLS_LATE), (3, CALLS_LAST)])
def test_it_remembers_a_rival_who_challenges_only_the_nearly_out(challenges_under, habit):
    won = won_with((2, 2), challenges_under=challenges_under, seen={CALLS_EARLY: 0, habit: 1})
    assert won > GOLDEN + 0.08


@pytest.mark.parametrize("challenges_under", [0, 2, 3, 4])
def test_with_three_ranks_one_line_beats_the_trusting_and_the_watchful_alike(challenges_under):
    assert won_with((1, 2, 3), challenges_under=challenges_under, seen={CALLS_EARLY: 0}) > 0.8


@pytest.mark.parametrize(("rivals_cards", "is_sobered"), [([1], True), ([0, 1], False)])
def test_only_a_lie_in_answer_to_its_lead_sobers_it(rivals_cards, is_sobered):
    table = dealt((3, 2, 2))
    for kind in rivals_cards:
        for played in (0, kind):
            move(table, 0, np.eye(KINDS, dtype=np.int16)[played])
    move(table, 0, np.zeros(KINDS, np.int16))
    assert (table.turn, table.memories[0].conceded <= ENDING) == (0, is_sobered)


@pytest.mark.parametrize("hand", [Hand((1, 2, 3), 2, 2), Hand((2, 2), 4, 0), Hand((1, 2, 3), 0, 4)], ids=str)
def test_with_jokers_too_a_bold_lead_keeps_the_least_chance(hand):
    played = Round((hand, hand.rivals), trained_leads()[hand].claim, 0)
    both = equilibrium.sides(played.worths(trained_leads()), 0)
    for habits in HABITS[::5]:
        assert equilibrium.tested(bold_mixes(played, habits), *both).chance > LEAST_CHANCE - 0.01


@pytest.fixture
def blank_expert(monkeypatch):
    blank = new_player(1)
    monkeypatch.setattr(player, "trained", lambda name: blank)


@pytest.mark.parametrize(("seats", "spends"), [(2, False), (3, True)])
def test_before_the_ending_it_keeps_its_jokers_from_a_single_rival(blank_expert, seats, spends):
    hand = pack_of(40, jokers=True)[-10:]
    memory = Memory(seats)
    memory.dealt(counted(hand), PACKS[2], np.array([10, *[34 // (seats - 1)] * (seats - 1)]))
    played = {
        card for move in player.experts_moves(memory, hand, Random(1), count=100) for card in move["cards"]
    }
    assert bool(played & set(JOKERS)) == spends


def test_a_rival_never_skips_the_ending_however_badly_the_network_plays():
    rng, arrivals = np.random.default_rng(1), []
    for style in draw_styles(150, rng).view(np.recarray):
        table, winner, ranks = dealt_table(shuffled(PACKS[0], 2, 0, rng)), GOES_ON, 10
        own, rivals = table.memories
        while ranks > ENDING and winner == GOES_ON:
            if table.turn:
                winner = move(table, *move_in_style(style, rivals, rng))
            elif is_guarded(own):
                winner = move(table, *guarded_move(own, rng))
            else:
                blank = np.zeros(OUTPUTS), own, rank_order(own), rng, 0, True, np.zeros(PICKS)
                winner = move(table, *choose(*blank))
            if winner == 1 or (table.turn, table.depth) == (1, 0):
                arrivals.append(count_ranks(rivals.hand))
            ranks = count_ranks(rivals.most[0])
    assert min(arrivals) == ENDING


def test_it_keeps_a_card_besides_its_quartet_so_that_the_pile_cannot_put_a_rival_out():
    rng, table = np.random.default_rng(1), dealt((1, 1, 1, 1, 4))
    own, kinds = table.memories[0], np.eye(KINDS, dtype=np.int16)
    move(table, 0, kinds[:3].sum(axis=0))
    move(table, 0, kinds[1])
    blank = np.zeros(OUTPUTS), own, rank_order(own), rng, 0, True, np.zeros(PICKS)
    # Of its last odd card, and of its quartet.
    played = {tuple(choose(*blank)[1][3:5]) for _ in range(200)}
    assert {(0, 1), (1, 1)} <= played
    assert (1, 0) not in played


@pytest.mark.parametrize(("pack", "jokers"), list(product((40, 48), (False, True))))
def test_it_plays_by_the_rules_against_a_rival_who_keeps_quartets(pack, jokers):
    def hoarder(view, log, rng):
        if view["discarding"]:
            return {"type": "discard", "ranks": view["quartets"][len(view["discarded"]) % 2 :]}
        return rng.choice([bots.expert, bots.expert, bots.at_random])(view, log, rng)

    options = MENTIROSO.options({"seats": 2, "pack": pack, "jokers": jokers})
    line_up = [NamedBot("", bots.expert), NamedBot("", hoarder)]
    assert all(len(play_match(MENTIROSO, options, line_up, Random(seed)).moves) < 500 for seed in range(3))
