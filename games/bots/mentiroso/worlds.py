"""Whole positions drawn from a seat's beliefs: the cards that it can't see, and its rivals' habits."""

from collections.abc import Iterator
from functools import reduce
from itertools import accumulate
from operator import or_
from random import Random
from typing import NamedTuple

from common.types import Json
from games.bots.mentiroso.beliefs import Beliefs
from games.bots.mentiroso.habits import HABITS, Habit
from games.bots.mentiroso.masks import Mask, indexes

_SETTLING_SWAPS = 8
_SWAPS_BETWEEN_WORLDS = 2
_UNLIKELY = 1e-6
#: Steps of this size round a circle cover it evenly, however few are taken.
_GOLDEN_STEP = 0.6180339887


class World(NamedTuple):
    hands: list[Mask]
    pile: Mask
    #: What each seat put on the pile, as far as that is known.
    laid: list[Mask]
    #: How many cards each seat has claimed this round.
    claimed: list[int]
    #: Whether the last play is a lie.
    lied: bool
    habits: list[Habit]


def worlds(view: Json, beliefs: Beliefs, rng: Random) -> Iterator[World]:
    """Without end. Each differs from the one before by some swaps of two cards (a Metropolis chain)."""
    me, current = beliefs.seat, beliefs.round
    mine, my_plays = current.possible[me] & ~current.seen(), current.seen()
    sizes = [*view["hand_sizes"], view["pile"] - my_plays.bit_count()]
    sizes[me] = 0
    unseen = _Unseen(
        reduce(or_, current.possible) & ~current.possible[me], [*beliefs.hands, beliefs.pile], sizes
    )
    unseen.stir(_SETTLING_SWAPS, rng)
    claimed = [
        sum(play.count for play in current.plays if play.seat == seat) for seat in range(len(beliefs.hands))
    ]
    running = [list(accumulate(weights)) for weights in beliefs.habits]
    point = rng.random()
    while True:
        unseen.stir(_SWAPS_BETWEEN_WORLDS, rng)
        *hands, hidden = unseen.places()
        laid = [0] * len(hands)
        # Exact for two seats. With more it only makes the last player a little harder to fool.
        laid[me - 1] = hidden
        hands[me], laid[me] = mine, my_plays
        point = (point + _GOLDEN_STEP) % 1
        habits = [rng.choices(HABITS, cum_weights=weights)[0] for weights in running]
        yield World(hands, hidden | my_plays, laid, claimed, point < beliefs.lie_chance, habits)


class _Unseen:
    """The unseen cards, shared among places of fixed sizes."""

    def __init__(self, cards: Mask, chances: list[list[float]], sizes: list[int]) -> None:
        self._chances = [[chance + _UNLIKELY for chance in place] for place in chances]
        self._place_of: dict[int, int] = {}
        room = list(sizes)
        choices = [(place[card], card, at) for at, place in enumerate(chances) for card in indexes(cards)]
        for _, card, at in sorted(choices, reverse=True):
            if room[at] and card not in self._place_of:
                self._place_of[card] = at
                room[at] -= 1
        self._loose = [card for card, at in self._place_of.items() if chances[at][card] < 1 - _UNLIKELY]

    def stir(self, times: int, rng: Random) -> None:
        """Offer each loose card a swap with another, that many times."""
        chances, place_of, loose, draw = self._chances, self._place_of, self._loose, rng.random
        for one in loose * times:
            other = loose[int(draw() * len(loose))]
            here, there = chances[place_of[one]], chances[place_of[other]]
            kept, swapped = here[one] * there[other], there[one] * here[other]
            if draw() * (kept + swapped) < swapped:
                place_of[one], place_of[other] = place_of[other], place_of[one]

    def places(self) -> list[Mask]:
        places = [0] * len(self._chances)
        for card, at in self._place_of.items():
            places[at] |= 1 << card
        return places
