"""The ways in which a player may lie and challenge, and how likely each makes a move."""

from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

from games.rules.mentiroso.claims import MAX_CARDS


class Habit(NamedTuple):
    #: How often it challenges while it holds a true card, and while it holds none.
    calls_holding: float
    calls_lacking: float
    #: Whether it challenges once more cards have been claimed in a round than there can be.
    counts: bool
    #: How often it lies although it could play true cards.
    lies: float


#: One number for each of `HABITS`.
ByHabit = Sequence[float]

_CALLING = {
    (0.02, 0.04, False): 0.09,
    (0.02, 0.04, True): 0.06,
    (0.04, 0.45, False): 0.09,
    (0.04, 0.45, True): 0.16,
    (0.03, 0.96, False): 0.30,
    (0.40, 0.60, True): 0.15,
    (0.97, 0.99, False): 0.15,
}
_LYING = {0.02: 0.5, 0.4: 0.37, 0.9: 0.13}
HABITS = [Habit(*calls, lies) for calls in _CALLING for lies in _LYING]
#: How common each habit is taken to be, in a player who has not moved yet.
STRANGER: ByHabit = [calls * lies for calls in _CALLING.values() for lies in _LYING.values()]

#: People change their ways, so each move gives this much weight back to `STRANGER`.
_FORGETTING = 0.01
#: The share of plays that follow no habit, so that none is ever ruled out.
_WHIMS = 0.03
#: How often an honest play keeps a true card back.
_HOLDING_BACK = 0.08
#: How often a player who counts the claims challenges when they are too many.
_ON_THE_COUNT = 0.95
_BLUFF_SIZES = {1: 0.6, 2: 0.2, 3: 0.2}


def averaged(weights: ByHabit, values: ByHabit) -> float:
    total: float = sum(map(mul, weights, values))
    return total


def learned(weights: ByHabit, likelihoods: ByHabit) -> ByHabit:
    """Bayes' rule, after a move that each habit makes with the given likelihood."""
    scale = (1 - _FORGETTING) / averaged(weights, likelihoods)
    return [
        weight * likelihood * scale + usual * _FORGETTING
        for weight, likelihood, usual in zip(weights, likelihoods, STRANGER, strict=True)
    ]


@cache
def challenge_likelihoods(held: int, *, too_many: bool) -> ByHabit:
    """How often each habit challenges, with `held` true cards in hand."""
    return [
        _ON_THE_COUNT if too_many and habit.counts else habit.calls_holding if held else habit.calls_lacking
        for habit in HABITS
    ]


@cache
def play_likelihoods(held: int, count: int, true: int, *, leading: bool, too_many: bool) -> ByHabit:
    """How often each habit puts down `count` cards of which `true` are true, with `held` in hand."""
    if leading:
        # A leader picks the rank, so naming one that it lacks is a lie by choice.
        chances = [1 if held else habit.lies**2 + _WHIMS for habit in HABITS]
    else:
        chances = [1 - calls for calls in challenge_likelihoods(held, too_many=too_many)]
    return [
        chance * _choice_of_cards(habit, min(held, MAX_CARDS), count, true)
        for chance, habit in zip(chances, HABITS, strict=True)
    ]


def _choice_of_cards(habit: Habit, held: int, count: int, true: int) -> float:
    if not held:
        return _BLUFF_SIZES[count]
    whim = _WHIMS / (MAX_CARDS * (held + 1))
    if true == count:
        return whim + (1 - habit.lies) * (1 - _HOLDING_BACK if true == held else _HOLDING_BACK)
    # The more a player lies, the more of its lies have no true card in them at all.
    if not true:
        return whim + habit.lies * habit.lies / MAX_CARDS
    return whim + habit.lies * (1 - habit.lies) * (1 / (MAX_CARDS - held) if true == held else _HOLDING_BACK)
