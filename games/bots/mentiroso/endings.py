"""The ending at two seats: its hands, what the lead is worth with each, and how to play a round of it.

The taker of a pile discards every rank that its rival has got rid of, so both hold the same ranks, and the
winner's hand says all about the next round. `benchmarks/mentiroso/leads.py` makes the table of leads.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from games.bots.mentiroso.equilibrium import Mixes, Worths, solve
from games.bots.mentiroso.memory import Array
from games.bots.mentiroso.network import FOLDER
from games.rules.cards import SUITS
from games.rules.mentiroso.claims import MAX_CARDS

#: The ending has at most so many ranks.
ENDING = 3
#: So much of an advantage is left after a round, or the side that has it would have no reason to get on.
_HASTE = 0.99

#: How many cards of the claimed rank the leader has, and its rival.
Claim = tuple[int, int]


class Hand(NamedTuple):
    #: Its cards of each rank, from the fewest up.
    groups: tuple[int, ...]
    jokers: int
    rivals_jokers: int

    @staticmethod
    def of(counts: Iterable[int], jokers: int = 0, rivals_jokers: int = 0) -> "Hand":
        return Hand(tuple(sorted(count for count in counts if count > 0)), jokers, rivals_jokers)

    @property
    def rivals(self) -> "Hand":
        """The other hand, if it has no quartet."""
        return Hand.of((len(SUITS) - group for group in self.groups), self.rivals_jokers, self.jokers)

    def left(self, group: int, true: int, false: int, *, any_lies: bool) -> set["Hand"]:
        """After playing so many cards, with `group` of the claimed rank. Jokers are the last to be spent.

        It lies with its smallest groups, unless it may make `any_lies`.
        """
        ways, jokers = {_fewer(self.groups, group, by=group)}, max(true - group, 0)
        for _ in range(false):
            ways = {_fewer(way, size, by=1) for way in ways for size in (way if any_lies else way[:1])}
        return {
            Hand.of([*way, group - true], self.jokers - jokers, self.rivals_jokers + jokers) for way in ways
        }

    def by_cards_played(self, group: int, chance: Callable[[int, int], float]) -> Array:
        """The `chance` for every number of true cards, and of false ones, that it could play in a round."""
        trues, falses = range(group + self.jokers + 1), range(sum(self.groups) - group + 1)
        return np.array([[chance(true, false) for false in falses] for true in trues])


class Lead(NamedTuple):
    #: Of winning the hand.
    chance: float
    claim: Claim


Leads = Mapping[Hand, Lead]


class Round(NamedTuple):
    #: The leader's first.
    hands: tuple[Hand, Hand]
    claim: Claim
    #: Whose mixes are wanted.
    side: int

    def worths(self, leads: Leads) -> Worths:
        """The other side may lie with any cards, and choose them with hindsight."""
        return self._worths_of(0, leads), self._worths_of(1, leads)

    def _worths_of(self, side: int, leads: Leads) -> Array:
        hand, group, any_lies = self.hands[side], self.claim[side], side != self.side

        def worth(true: int, false: int) -> float:
            return max(_worth(left, leads) for left in hand.left(group, true, false, any_lies=any_lies))

        return hand.by_cards_played(group, worth)


@cache
def trained_leads() -> Leads:
    rows = json.loads((FOLDER / "leads.json").read_text())
    return {Hand.of(*hand): Lead(chance, tuple(claim)) for hand, (chance, claim) in rows}


def lead_with(hand: Hand, leads: Leads) -> Lead:
    """Only quartets that it has never discarded can give it more ranks than the ending has."""
    return leads[hand._replace(groups=hand.groups[:ENDING])]


@lru_cache(maxsize=1024)
def safe_mixes(played: Round) -> Mixes:
    return solve(played.worths(trained_leads()), played.side).mixes


def _worth(hand: Hand, leads: Leads) -> float:
    """Its chance once its rival has taken all the other cards."""
    size = sum(hand.groups) + hand.jokers
    if size and set(hand.groups) <= {len(SUITS)} and not hand.rivals_jokers:
        return 0  # the rival discards all that it has
    if size <= MAX_CARDS and len(hand.groups) <= 1:
        return 1
    return 1 / 2 + _HASTE * (lead_with(hand, leads).chance - 1 / 2)


def _fewer(groups: tuple[int, ...], size: int, *, by: int) -> tuple[int, ...]:
    others = [0, *groups]
    others.remove(size)
    return Hand.of([*others, size - by]).groups
