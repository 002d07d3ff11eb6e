"""How `expert` leads the ending while it is bold: it stakes what it can spare on its rival's habits."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from games.bots.mentiroso.endings import Round, safe_mixes, trained_leads
from games.bots.mentiroso.equilibrium import (
    ACTIONS,
    Mixes,
    Payoffs,
    Worths,
    boldest,
    cards_played,
    shares,
    sides,
)
from games.bots.mentiroso.memory import ANSWERED, CALLS_EARLY, CALLS_LAST, CALLS_LATE, Array, Memory
from games.rules.mentiroso.claims import MAX_CARDS

#: The least chance that a bold round leaves it against the best reply, and how far the solver may miss it.
LEAST_CHANCE, _SLACK = 0.42, 0.01
#: Its chance against a plain player after a round that it wins, and after one that it loses,
_IF_WON, _IF_LOST = 0.75, 0.45
#: unless the round leaves it so far from even.
_SETTLED = 0.45
#: The weight of each odd play that a plain player could make, where its usual one has 1.
_ODD_PLAY = 0.03
#: How often a plain player challenges for want of a true card, or on seeing what it watches for.
_WHEN_STUCK, _WHEN_ALERT = 0.5, 0.9
#: The share of plain players who are alert to a play of so many cards. For most, no play has enough.
_MANY = {2: 0.07, 3: 0.13, 4: 0.8}
#: The share who are alert to a player with so few cards left, by the most that one has been seen alert to.
_FEW = {
    0: {0: 0.7, 1: 0.08, 2: 0.11, 3: 0.11},
    2: {0: 0.1, 1: 0.15, 2: 0.4, 3: 0.35},
    3: {0: 0.1, 3: 0.9},
}
_HUNCHES = (0.05, 0.25, 0.5, 0.9)


class Habits(NamedTuple):
    """They are coarse, so that few rounds need solving."""

    #: How often the rival challenges while it holds a true card.
    hunch: float
    #: It has mostly done so against a player with this many cards left.
    alert_to: int


HABITS = [Habits(*each) for each in product(_HUNCHES, _FEW)]


def habits_of(memory: Memory) -> Habits:
    rates = (memory.times[1] + _HUNCHES[1]) / (memory.occasions[1] + 1)
    alert_to = 3 if rates[CALLS_LATE] > 1 / 2 else 2 if rates[CALLS_LAST] > 1 / 2 else 0
    return Habits(min(_HUNCHES, key=lambda hunch: abs(hunch - rates[CALLS_EARLY])), alert_to)


@lru_cache(maxsize=1024)
def bold_mixes(played: Round, habits: Habits) -> Mixes:
    worths = played.worths(trained_leads())
    own, rival = sides(worths, 0)
    for plays, worth in own.worth.items():
        if plays != ANSWERED:  # a lie that is caught then sobers it
            # It will be bold again after a win, so it can count on no more.
            worth[(worth > LEAST_CHANCE) & (worth < 1)] = LEAST_CHANCE
    bold = boldest(own, rival, _hoped(played, worths, habits), least=LEAST_CHANCE)
    # Against many jokers it may have nothing to spare.
    return bold.mixes if bold.chance > LEAST_CHANCE - _SLACK else safe_mixes(played)


def _hoped(played: Round, worths: Worths, habits: Habits) -> Payoffs:
    """Its payoffs against all the plain players that the rival may be."""
    wins, losses = worths
    own, rival = sides((_unless_settled(wins, _IF_WON), _unless_settled(losses, 1 - _IF_LOST)), 0)
    nearly_out = _FEW[habits.alert_to]
    size = sum(played.hands[0].groups) + played.hands[0].jokers
    hoped: Payoffs = {}
    for few, many in product(nearly_out, _MANY):
        mixes = {}
        for plays, legal in rival.legal.items():
            last = np.arange(MAX_CARDS**plays) // MAX_CARDS ** (plays - 1) + 1
            alert = (size - cards_played(plays)[0] <= few) | (last >= many)
            mixes[plays] = _plain_mix(legal, np.maximum(habits.hunch, _WHEN_ALERT * alert))
        for plays, payoff in own.payoffs(rival.offers(rival.reach(mixes))).items():
            hoped[plays] = hoped.get(plays, 0) + nearly_out[few] * _MANY[many] * payoff
    return hoped


def _unless_settled(worths: Array, chance: float) -> Array:
    return np.where(abs(worths - 1 / 2) < _SETTLED, chance, worths)


def _plain_mix(legal: Array, calls: Array) -> Array:
    """It challenges so often, by path. Otherwise it mostly plays all the true cards that it can."""
    left = np.arange(legal.shape[1])[::-1, None].clip(max=MAX_CARDS)
    true, false = ACTIONS.T[..., None, None]
    weights = np.where((true == left) & (false == (left == 0)), 1, _ODD_PLAY) * (true + false > 0)
    challenges = np.where(left, calls, np.maximum(calls, _WHEN_STUCK))
    mix = shares(legal * weights) * (1 - challenges)
    mix[0] = challenges
    return shares(mix)
