"""Solves one round between two players who know each other's hands at the lead.

What both see of a round is its `Memory.path`. What a player hides is how many true cards it has *spent*.
Arrays are by action, spent cards and path, in that order, and dictionaries by the number of plays so far.
Side 0 leads.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from games.bots.mentiroso.memory import Array
from games.rules.mentiroso.claims import MAX_CARDS

#: A play's true and false cards. The first has none, and is the challenge.
ACTIONS = np.array([(true, count - true) for count in range(MAX_CARDS + 1) for true in range(count + 1)])
#: The plays after which each side challenges, whatever it holds. It assumes no such thing of its rival.
LONGEST = (6, 5)
_ITERATIONS = 120
_HALVINGS = 7
#: The weight of each odd play that a plain player could make, where its usual one has 1.
_ODD_PLAY = 0.02
_TINY = np.float32(1e-12)

#: Each side's chance of the hand if it wins the round, by the true and false cards that it has played.
Worths = tuple[Array, Array]
#: The chance of each action.
Mixes = dict[int, Array]
#: How likely a side's own mixes make each action or, just after its play, a lie and the truth.
Reach = dict[int, Array]
#: What a side's mixes offer its rival, by path: how likely it is to be there and open to losing the round,
#: and how likely to be there and able to win it, times the chance that would leave the rival.
Offers = dict[int, Array]


class Solution(NamedTuple):
    #: The side's chance of the hand against the best reply.
    chance: float
    mixes: Mixes


class Calls(NamedTuple):
    """How often a player challenges while it holds a true card, and while it holds none."""

    holding: float
    lacking: float


def solve(worths: Worths, side: int) -> Solution:
    """The safest mixes, by predictive counterfactual regret minimisation."""
    own, rival = sides(worths, side)
    totals = {plays: 0 * mix for plays, mix in own.mixes.items()}
    reach = own.reach(own.mixes)
    for iteration in range(1, _ITERATIONS + 1):
        rival.learn(own.offers(reach))
        own.learn(rival.offers(rival.reach(rival.mixes)))
        reach = own.reach(own.mixes)
        for plays, total in totals.items():
            # A little of every mix is for the paths that only a person whom it coaches would take.
            total += iteration**2 * (reach[plays] + 1e-6 * own.mixes[plays])
    return tested({plays: _shares(total) for plays, total in totals.items()}, own, rival)


def greediest(worths: Worths, calls: Calls) -> Mixes:
    """The leader's best reply to a plain player who challenges so."""
    own, rival = sides(worths, 0)
    return own.best_reply(rival.offers(rival.reach(rival.plain_mixes(calls)))).mixes


def lean(worths: Worths, safe: Solution, greedy: Mixes, *, least: float) -> Solution:
    """The leader's safe mixes, with as much of the greedy ones as leaves it the `least` chance."""
    own, rival = sides(worths, 0)
    start, end = own.reach(safe.mixes), own.reach(greedy)
    best, share = safe, 0.0
    for halving in range(_HALVINGS):
        more = min(share + 1 / 2**halving, 1)
        mixes = {
            plays: _shares((1 - more) * start[plays] + more * end[plays] + 1e-6 * mix)
            for plays, mix in safe.mixes.items()
        }
        if (bolder := tested(mixes, own, rival)).chance >= least:
            best, share = bolder, more
    return best


def sides(worths: Worths, side: int) -> tuple["Side", "Side"]:
    """That side, and its rival."""
    return Side(worths, side, LONGEST[side]), Side(worths, 1 - side, LONGEST[side])


def tested(mixes: Mixes, own: "Side", rival: "Side") -> Solution:
    return Solution(1 - rival.best_reply(own.offers(own.reach(mixes))).chance, mixes)


class Side:
    def __init__(self, worths: Worths, side: int, longest: int) -> None:
        self.side, self.longest = side, longest
        trues, falses = (size - 1 for size in worths[side].shape)
        rivals_cards = sum(size - 1 for size in worths[1 - side].shape)
        self.leads_to, spent = _leads_to(trues), np.arange(trues + 1)[:, None]
        self.worth: dict[int, Array] = {}
        self.legal: dict[int, Array] = {}
        for plays in range(longest + 1):
            lied = _cards_played(plays)[side] - spent
            self.worth[plays] = worths[side][spent, lied.clip(0, falses)].astype(np.float32)
            if plays % 2 == side and plays < longest:
                true, false = ACTIONS.T[..., None, None]
                legal = (spent + true <= trues) & (lied + false <= falses)
                # Last cards are turned up, which comes to the same as a challenge.
                legal &= _cards_played(plays)[1 - side] < max(rivals_cards, 1)
                legal[0] = plays > 0
                self.legal[plays] = legal.astype(np.float32)
        self.regrets = {plays: 0 * legal for plays, legal in self.legal.items()}
        self.mixes = {plays: _shares(legal) for plays, legal in self.legal.items()}

    def plain_mixes(self, calls: Calls) -> Mixes:
        """Unless it challenges, it mostly plays all the true cards that it can."""
        left = np.arange(len(self.worth[0]))[::-1, None].clip(max=MAX_CARDS)
        true, false = ACTIONS.T[..., None, None]
        weights = np.where((true == left) & (false == 0), 1, _ODD_PLAY) * (true + false > 0)
        challenges, mixes = np.where(left, *calls), {}
        for plays, legal in self.legal.items():
            mix = _shares(legal * weights) * (1 - challenges)
            mix[0] = challenges
            mixes[plays] = _shares(mix)
        return mixes

    def reach(self, mixes: Mixes) -> Reach:
        spent, reach = np.zeros_like(self.worth[0]), {}
        spent[0] = 1
        for plays in range(self.longest + 1):
            if plays in mixes:
                reach[plays] = mixes[plays] * spent
                played = self.leads_to @ reach[plays].reshape(-1, MAX_CARDS**plays)
                reach[plays + 1] = lies, truths = played.reshape(2, len(spent), -1)
                spent = lies + truths
            elif plays % 2 == self.side:
                reach[plays] = spent[None]
            elif plays < self.longest:
                spent = np.concatenate([spent] * MAX_CARDS, axis=1)
        return reach

    def offers(self, reach: Reach) -> Offers:
        offers = {}
        for plays in range(1, self.longest + 1):
            # A challenge can lose or win. A lie can only lose, and the truth only win.
            losing, winning = reach[plays][0], reach[plays][0 if plays % 2 == self.side else 1]
            offers[plays] = np.array([losing, winning * (1 - self.worth[plays])]).sum(axis=1)
        return offers

    def learn(self, offers: Offers) -> None:
        def choose(plays: int, values: Array) -> Array:
            value: Array = (values * self.mixes[plays]).sum(axis=0)
            regret = (values - value) * self.legal[plays]
            self.regrets[plays] = np.maximum(self.regrets[plays] + regret, 0)
            self.mixes[plays] = _shares(np.maximum(self.regrets[plays] + regret, _TINY) * self.legal[plays])
            return value

        self._value(offers, choose)

    def best_reply(self, offers: Offers) -> Solution:
        mixes = {}

        def choose(plays: int, values: Array) -> Array:
            values = np.where(self.legal[plays], values, -1)
            mixes[plays] = np.equal.outer(np.arange(len(ACTIONS)), values.argmax(axis=0)).astype(np.float32)
            best: Array = values.max(axis=0)
            return best

        return Solution(self._value(offers, choose), mixes)

    def _value(self, offers: Offers, choose: Callable[[int, Array], Array]) -> float:
        """From the longest rounds back to the lead. `choose` makes one value of every action's."""
        value = np.zeros_like(self.worth[self.longest])
        for plays in range(self.longest, self.side - 1, -1):
            worth = self.worth[plays]
            likely, if_lost = offers.get(plays, (0, 0))
            if_won = likely * worth
            if plays % 2 != self.side:
                if plays < self.longest:
                    value = value.reshape(len(worth), MAX_CARDS, -1).sum(axis=1)
                value = np.array([value + if_lost, value + if_won])
            elif plays == self.longest:
                value = if_won + if_lost
            else:
                values = (self.leads_to.T @ value.reshape(len(self.leads_to), -1)).reshape(-1, *worth.shape)
                values[0] = if_won + if_lost
                value = choose(plays, values)
        return float(value[0].sum())


def _shares(weights: Array) -> Array:
    shares: Array = weights / (weights.sum(axis=0) + _TINY**2)
    return shares


@cache
def _cards_played(plays: int) -> Array:
    """By side and path."""
    counts = np.arange(MAX_CARDS**plays) // MAX_CARDS ** np.arange(plays)[:, None] % MAX_CARDS + 1
    return np.array([counts[0::2].sum(axis=0), counts[1::2].sum(axis=0)])


@cache
def _leads_to(trues: int) -> Array:
    """From each action and spent cards to whether it was true, the cards spent then, and how many it had."""
    marks = np.zeros((2, trues + 1, MAX_CARDS, len(ACTIONS), trues + 1), np.float32)
    for action, (true, false) in enumerate(ACTIONS[1:], 1):
        for spent in range(trues + 1 - true):
            marks[int(false == 0), spent + true, true + false - 1, action, spent] = 1
    return marks.reshape(-1, len(ACTIONS) * (trues + 1))
