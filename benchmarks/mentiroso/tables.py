"""Many hands of Mentiroso at once, by kinds of card, with what each seat knows of them.

Unlike the rules, it discards every quartet without asking, and stops a hand sooner and with no winner.
"""

from typing import NamedTuple

import numpy as np

from games.bots.mentiroso.memory import JOKER, KINDS, Array, Memory, count_true, counted
from games.rules.cards import SUITS, pack

MAX_PLAYS = 200
PACKS = np.array([counted(pack(size, jokers=jokers)) for jokers in (False, True) for size in (40, 48)])
_MAX_PILE = PACKS[-1].sum()


class Ended(NamedTuple):
    tables: Array
    #: -1 for none.
    winners: Array


class Tables:
    """Seat `s` of table `t` has row `t * seats + s` of the memory."""

    def __init__(self, count: int, seats: int) -> None:
        self.seats, self.all = seats, np.arange(count)
        self.memory = Memory.blank(count * seats, seats)
        self.pile = np.zeros((count, _MAX_PILE, KINDS), np.int8)
        self.turn, self.depth, self.plays = np.zeros((3, count), int)
        #: The last play is false.
        self.lied = np.zeros(count, bool)

    @property
    def movers(self) -> Array:
        return self.all * self.seats + self.turn

    def rows_of(self, tables: Array) -> Array:
        return (tables[:, None] * self.seats + np.arange(self.seats)).ravel()

    def shuffled(self, packs: Array, rng: np.random.Generator) -> Array:
        """A deal from each of these `PACKS`, by table, seat and kind."""
        present = np.repeat(PACKS[packs] > 0, len(SUITS), axis=1)
        holders = (rng.random(present.shape) - present).argsort(axis=1).argsort(axis=1) % self.seats
        held = (holders[:, None] == np.arange(self.seats)[:, None]) & present[:, None]
        return held.reshape(len(packs), self.seats, KINDS, len(SUITS)).sum(axis=3, dtype=np.int8)

    def deal(self, tables: Array, hands: Array, leaders: Array) -> None:
        around = (np.arange(self.seats)[:, None] + np.arange(self.seats)) % self.seats
        sizes = hands.sum(axis=2, dtype=np.int8)[:, around].reshape(-1, self.seats)
        in_play = self._each(hands.sum(axis=1, dtype=np.int8))
        self.memory.dealt(self.rows_of(tables), hands.reshape(-1, KINDS), in_play, sizes)
        self.turn[tables], self.depth[tables], self.plays[tables] = leaders, 0, 0

    def move(self, claim: Array, cards: Array) -> Ended:
        """One move at every table. Those that end must be dealt again."""
        count, mover, movers = cards.sum(axis=1, dtype=np.int8), self.turn.copy(), self.movers
        playing, challenging = np.flatnonzero(count), np.flatnonzero(count == 0)
        self.memory.challenged(*self._seen_as(challenging, mover[challenging]))
        self._put_down(playing, claim[playing], count[playing], cards[playing])

        emptied = self.memory.sizes[movers, 0] == 0
        turned = np.flatnonzero((count == 0) | (emptied & self.lied))
        last = (mover - (count == 0))[turned] % self.seats
        taker = np.where(self.lied[turned], last, mover[turned])
        self.turn = (mover + 1) % self.seats
        self._take(turned, last, taker)

        out = self.memory.sizes[:, 0].reshape(-1, self.seats) == 0
        ended = np.flatnonzero(out.any(axis=1) | (self.plays >= MAX_PLAYS))
        return Ended(ended, np.where(out[ended].any(axis=1), out[ended].argmax(axis=1), -1))

    def _put_down(self, tables: Array, claim: Array, count: Array, cards: Array) -> None:
        rows, seat = self._seen_as(tables, self.turn[tables])
        self.memory.played(rows, seat, self._each(claim), self._each(count), self._each(cards))
        self.pile[tables, self.depth[tables]] = cards
        self.lied[tables] = count_true(cards, claim) < count
        self.depth[tables] += 1
        self.plays[tables] += 1

    def _take(self, tables: Array, last: Array, taker: Array) -> None:
        depth = self.depth[tables]
        for lap in range(
            0, depth.max(initial=0), self.seats
        ):  # from the top, one play of each seat's at a time
            deep, back = np.nonzero(depth[:, None] > lap + np.arange(self.seats))
            at = depth[deep] - 1 - lap - back
            rows, seat = self._seen_as(tables[deep], last[deep] - back)
            sees = (seat != 0) & (
                self._each(lap + back == 0) | (rows % self.seats == self._each(taker[deep]))
            )
            cards = self._each(self.pile[tables[deep], at])
            self.memory.saw(rows[sees], seat[sees], cards[sees], self._each(at)[sees])
        self.memory.taken(*self._seen_as(tables, taker))

        quartets = self.memory.hand[tables * self.seats + taker] == len(SUITS)
        quartets[:, JOKER] = False
        having = quartets.any(axis=1)
        self.memory.discarded(*self._seen_as(tables[having], taker[having]), self._each(quartets[having]))
        self.turn[tables], self.depth[tables] = (taker + 1) % self.seats, 0

    def _seen_as(self, tables: Array, seat: Array) -> tuple[Array, Array]:
        """The rows of these tables, and how each of them counts that seat."""
        return self.rows_of(tables), ((seat[:, None] - np.arange(self.seats)) % self.seats).ravel()

    def _each(self, by_table: Array) -> Array:
        return np.repeat(by_table, self.seats, axis=0)
