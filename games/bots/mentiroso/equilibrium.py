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
#: What a point under the least chance costs, in points against a plain player.
_PENALTY = 12
_TINY = np.float32(1e-12)
#: The payoffs before a lead.
_NOTHING: Array = np.zeros(2, np.float32)

#: Each side's chance of the hand if it wins the round, by the true and false cards that it has played.
Worths = tuple[Array, Array]
#: The chance of each action.
Mixes = dict[int, Array]
#: How likely a side's own mixes make each action or, just after its play, a lie and the truth.
Reach = dict[int, Array]
#: What a side's mixes offer its rival, by path: how likely it is to be there and open to losing the round,
#: and how likely to be there and able to win it, times the chance that would leave the rival.
Offers = dict[int, Array]
#: What a side gets from those, if it wins the round and if it loses.
Payoffs = dict[int, Array]


class Solution(NamedTuple):
    #: The side's chance of the hand against the best reply.
    chance: float
    mixes: Mixes


def solve(worths: Worths, side: int) -> Solution:
    """The safest mixes."""
    own, rival = sides(worths, side)
    return _learnt(own, rival, lambda offers, chance: own.payoffs(offers))


def boldest(own: "Side", rival: "Side", hoped: Payoffs, *, least: float) -> Solution:
    """The mixes that gain most of the `hoped` payoffs, of those that keep about the `least` chance.

    The rival has one more choice: to reply, or to stand aside and grant that chance.
    """
    regrets, replies = np.zeros(2), 1 / 2

    def payoffs(offers: Offers, chance: float) -> Payoffs:
        nonlocal regrets, replies
        regret = (least - chance) * np.array([1 - replies, -replies])
        regrets = np.maximum(regrets + regret, 0)
        replies = shares(np.maximum(regrets + regret, _TINY))[0]
        weight = np.float32(_PENALTY * replies)
        return {plays: hoped[plays] + weight * feared for plays, feared in own.payoffs(offers).items()}

    return _learnt(own, rival, payoffs)


def _learnt(own: "Side", rival: "Side", payoffs: Callable[[Offers, float], Payoffs]) -> Solution:
    """By predictive counterfactual regret minimisation."""
    totals = {plays: 0 * mix for plays, mix in own.mixes.items()}
    reach = own.reach(own.mixes)
    for iteration in range(1, _ITERATIONS + 1):
        chance = 1 - rival.learn(rival.payoffs(own.offers(reach)))
        own.learn(payoffs(rival.offers(rival.reach(rival.mixes)), chance))
        reach = own.reach(own.mixes)
        for plays, total in totals.items():
            # A little of every mix is for the paths that only a person whom it coaches would take.
            total += iteration**2 * (reach[plays] + 1e-6 * own.mixes[plays])
    return tested({plays: shares(total) for plays, total in totals.items()}, own, rival)


def sides(worths: Worths, side: int) -> tuple["Side", "Side"]:
    """That side, and its rival."""
    return Side(worths, side, LONGEST[side]), Side(worths, 1 - side, LONGEST[side])


def tested(mixes: Mixes, own: "Side", rival: "Side") -> Solution:
    return Solution(1 - rival.best_reply(rival.payoffs(own.offers(own.reach(mixes)))), mixes)


class Side:
    def __init__(self, worths: Worths, side: int, longest: int) -> None:
        self.side, self.longest = side, longest
        trues, falses = (size - 1 for size in worths[side].shape)
        rivals_cards = sum(size - 1 for size in worths[1 - side].shape)
        self.leads_to, spent = _leads_to(trues), np.arange(trues + 1)[:, None]
        self.worth: dict[int, Array] = {}
        self.legal: dict[int, Array] = {}
        for plays in range(longest + 1):
            lied = cards_played(plays)[side] - spent
            self.worth[plays] = worths[side][spent, lied.clip(0, falses)].astype(np.float32)
            if plays % 2 == side and plays < longest:
                true, false = ACTIONS.T[..., None, None]
                legal = (spent + true <= trues) & (lied + false <= falses)
                # Last cards are turned up, which comes to the same as a challenge.
                legal &= cards_played(plays)[1 - side] < max(rivals_cards, 1)
                legal[0] = plays > 0
                self.legal[plays] = legal.astype(np.float32)
        self.regrets = {plays: 0 * legal for plays, legal in self.legal.items()}
        self.mixes = {plays: shares(legal) for plays, legal in self.legal.items()}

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

    def payoffs(self, offers: Offers) -> Payoffs:
        payoffs = {}
        for plays, (likely, if_lost) in offers.items():
            payoffs[plays] = both = np.empty((2, *self.worth[plays].shape), np.float32)
            both[0], both[1] = likely * self.worth[plays], if_lost
        return payoffs

    def learn(self, payoffs: Payoffs) -> float:
        """Returns what its mixes were worth before."""

        def choose(plays: int, values: Array) -> Array:
            value: Array = (values * self.mixes[plays]).sum(axis=0)
            regret = (values - value) * self.legal[plays]
            self.regrets[plays] = np.maximum(self.regrets[plays] + regret, 0)
            self.mixes[plays] = shares(np.maximum(self.regrets[plays] + regret, _TINY) * self.legal[plays])
            return value

        return self._value(payoffs, choose)

    def best_reply(self, payoffs: Payoffs) -> float:
        return self._value(payoffs, lambda plays, values: np.where(self.legal[plays], values, -1).max(axis=0))

    def _value(self, payoffs: Payoffs, choose: Callable[[int, Array], Array]) -> float:
        """From the longest rounds back to the lead. `choose` makes one value of every action's."""
        value = np.zeros_like(self.worth[self.longest])
        for plays in range(self.longest, self.side - 1, -1):
            worth = self.worth[plays]
            if_won, if_lost = payoffs.get(plays, _NOTHING)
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


def shares(weights: Array) -> Array:
    shares: Array = weights / (weights.sum(axis=0) + _TINY**2)
    return shares


@cache
def cards_played(plays: int) -> Array:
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
