"""All that a seat knows of a hand and of its rivals' habits, as arrays with one row for each such seat.

A bot has one row, and training has thousands. Cards are counted by kind: the ranks in order, then the jokers.
Seats are counted from the row's own, so 1 is the next player and -1 the one before.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from games.rules.cards import RANK, SUITS, Card
from games.rules.mentiroso.claims import MAX_CARDS

Array = NDArray[Any]

JOKER = 12
KINDS = JOKER + 1
#: Where `occasions` and `times` keep the habits of challenging, of lying, and of what to claim,
CALLS, LIES, CLAIMS = slice(0, 21), slice(21, 29), slice(29, 34)
#: and the record that the whole table knows: lies among the plays that were turned up.
CAUGHT = CLAIMS.stop
HABITS = CAUGHT + 1
#: Three of the `CALLS`, made while it surely holds a true card: against a player who has more cards left
#: than `NEAR_WINNING`, just so many, and fewer.
CALLS_EARLY, CALLS_LATE, CALLS_LAST = 1, 2, 3
NEAR_WINNING = 3
#: A round's plays once its lead has been answered.
ANSWERED = 2
#: Rounds for which a seat may be sore at taking a pile, and the longest streak that is told from others.
_RECENT = 3
#: What each play of a round counts for in its `path`.
_DIGITS = np.array([*MAX_CARDS ** np.arange(6), 0], np.int16)


def kind_of(card: Card) -> int:
    return RANK[card] - 1 if card in RANK else JOKER


def counted(cards: Iterable[Card]) -> Array:
    return np.bincount([kind_of(card) for card in cards], minlength=KINDS).astype(np.int8)


def count_true(cards: Array, claim: Array) -> Array:
    """How many of each row's cards are true for its claim."""
    true: Array = cards[np.arange(len(cards)), ..., claim] + cards[..., JOKER]
    return true


@dataclass(slots=True)
class Memory:
    """Each method takes the `rows` that saw something happen, and its facts for each of them."""

    # By kind.
    hand: Array
    in_pack: Array
    in_play: Array
    # By seat and kind. At this round's lead, it held at least and at most so many,
    least: Array
    most: Array
    # and so many that it was seen or told to take.
    told: Array
    #: 1 once it has played on that rank and so may have no more, and 2 once it has challenged on it.
    lacks: Array
    #: What it has been seen to put on this pile.
    laid: Array
    # By seat.
    sizes: Array
    claimed: Array
    #: How many of its plays running were turned up true or, under 0, false.
    streak: Array
    #: Highest just after it takes a pile, and one less with each round.
    sore: Array
    # By seat and habit: how often it could have done something, and how often it did.
    occasions: Array
    times: Array
    #: The ranks that a rival could have held when it last led, or was caught lying in answer to a lead.
    conceded: Array
    # Of this round.
    claim: Array
    plays: Array
    last_seat: Array
    last_count: Array
    #: The row's own last play was a lie.
    bluffed: Array
    #: How many cards each of the first plays had, less 1, as digits. The lead's are the units.
    path: Array

    @classmethod
    def blank(cls, rows: int, seats: int) -> Self:
        return cls(
            *np.zeros((3, rows, KINDS), np.int8),
            *np.zeros((5, rows, seats, KINDS), np.int8),
            *np.zeros((4, rows, seats), np.int8),
            *np.zeros((2, rows, seats, HABITS), np.int16),
            *np.zeros((6, rows), np.int8),
            *np.zeros((1, rows), np.int16),
        )

    def __getitem__(self, rows: Array) -> Self:
        """A copy of those rows."""
        return type(self)(*(getattr(self, field.name).take(rows, axis=0) for field in fields(self)))

    @property
    def pile(self) -> Array:
        pile: Array = np.einsum("rs->r", self.claimed)
        return pile

    @property
    def spare(self) -> Array:
        """How many more true cards the last play could have had. Under 0, it is a lie."""
        spare: Array = count_true(self.most[:, -1], self.claim) - self.last_count
        return spare

    @property
    def is_surely_true(self) -> Array:
        """The last player had nothing but true cards to play."""
        held = self.sizes[:, -1] + self.claimed[:, -1]
        surely: Array = count_true(self.least[:, -1], self.claim) == held
        return surely

    @property
    def goes_out(self) -> Array:
        """It can play all its cards, and truly."""
        of_claim = self.hand[np.arange(len(self.hand)), self.claim]
        true = np.where(self.plays > 0, of_claim, self.hand[:, :JOKER].max(axis=1)) + self.hand[:, JOKER]
        goes_out: Array = (true == self.sizes[:, 0]) & (true <= MAX_CARDS)
        return goes_out

    @property
    def likely(self) -> Array:
        """By seat and kind, a guess at the hands at the lead: what was told, and a share of the rest."""
        untold = (self.sizes + self.claimed - self.told.sum(axis=2, dtype=np.int8)).clip(0)
        room = (self.most > self.told) * (4 >> self.lacks) * untold[..., None].astype(np.float32)
        rest = (self.in_play - self.told.sum(axis=1, dtype=np.int8)).clip(0)
        likely: Array = self.told + room * (rest / (room.sum(axis=1) + 1e-3))[:, None]
        return likely

    def dealt(self, rows: Array, hand: Array, in_play: Array, sizes: Array) -> None:
        self.hand[rows], self.in_play[rows], self.in_pack[rows] = hand, in_play, in_play > 0
        self.sizes[rows], self.conceded[rows] = sizes, JOKER
        for of_hand in (self.told, self.lacks, self.streak, self.sore):
            of_hand[rows] = 0
        most = np.repeat(in_play[:, None], sizes.shape[1], axis=1)
        self._begin_round(rows, np.zeros_like(most), most)

    def played(self, rows: Array, seat: Array, claim: Array, count: Array, cards: Array) -> None:
        """`cards` are all 0 unless the seat is the row's own."""
        own = seat == 0
        mine, theirs, rival = rows[own], rows[~own], seat[~own]
        if len(mine):
            self.hand[mine] -= cards[own]
            self.laid[mine, 0] += cards[own]
            self.bluffed[mine] = count_true(cards[own], claim[own]) < count[own]
        if len(theirs):
            self._note_answer(theirs, rival, challenged=False)
            size, leading = count[~own], self.plays[theirs] == 0
            self._concede(theirs[leading], rival[leading])
            most, before = self._true(self.most, theirs, rival, claim[~own]), self.claimed[theirs, rival]
            always = size > 0
            cases = np.array([leading, ~leading, always, always, before > 0])
            done = np.array([size > 1, size > 1, size == MAX_CARDS, size > most, size + before > most])
            self._note(theirs, rival, CLAIMS, cases, done)
        self.lacks[rows, seat, claim] = 1
        self.sizes[rows, seat] -= count
        self.claimed[rows, seat] += count
        self.path[rows] += (count - 1) * _DIGITS.take(self.plays[rows], mode="clip")
        self.plays[rows] += 1
        self.claim[rows], self.last_seat[rows], self.last_count[rows] = claim, seat, count

    def challenged(self, rows: Array, seat: Array) -> None:
        self._note_answer(rows, seat, challenged=True)
        self.lacks[rows, seat, self.claim[rows]] = 2

    def saw(self, rows: Array, seat: Array, cards: Array, turn: Array) -> None:
        """A rival's play was turned up, or came with the pile. `turn` counts the round's plays before it."""
        count, claim, again = cards.sum(axis=1), self.claim[rows], turn >= self.sizes.shape[1]
        true, had_any = count_true(cards, claim), self._true(self.least, rows, seat, claim) > 0
        cases = [turn == 0, (turn > 0) & ~again, again, count == 1, count == 2, count == MAX_CARDS]
        self._note(rows, seat, LIES, np.array([*cases, had_any & ~again, true > 0]), true < count)
        self.laid[rows, seat] += cards

    def taken(self, rows: Array, taker: Array) -> None:
        """The pile, once all that the rows could see of it has been given to `saw`."""
        each, laid, claim = np.arange(len(rows)), self.laid[rows], self.claim[rows]
        seen, unseen = laid.sum(axis=1, dtype=np.int8), self.claimed[rows] - laid.sum(axis=2, dtype=np.int8)
        unseen[each, taker] = 0  # its own cards only go back
        most = np.maximum(self.most[rows] - laid, 0)
        most[each, taker] += seen + np.minimum(most, unseen[..., None]).sum(axis=1, dtype=np.int8)
        least = np.maximum(self.least[rows] - laid - unseen[..., None], 0)
        least[each, taker] += seen

        self.hand[rows] += seen * (taker == 0)[:, None]
        self.sizes[rows, taker] += self.pile[rows]
        told = self.told[rows] - laid
        told[each, :, claim] -= unseen
        seen[each, claim] += unseen.sum(axis=1, dtype=np.int8)
        told = np.maximum(told, 0)
        told[each, taker] += seen
        self.told[rows] = told
        self.lacks[rows, taker] *= seen == 0
        self._note_outcome(rows, taker)
        self._begin_round(rows, least, most)

    def discarded(self, rows: Array, seat: Array, quartets: Array) -> None:
        """`quartets` marks kinds."""
        self.sizes[rows, seat] -= len(SUITS) * quartets.sum(axis=1, dtype=np.int8)
        for by_kind in (self.hand, self.in_play):
            by_kind[rows] *= ~quartets
        for by_seat in (self.least, self.most, self.told, self.lacks):
            by_seat[rows] *= ~quartets[:, None]

    def _begin_round(self, rows: Array, least: Array, most: Array) -> None:
        """Every card is in some hand, so what one seat must hold another can't."""
        in_play = self.in_play[rows][:, None]
        least[:, 0] = most[:, 0] = self.hand[rows]
        unknown = self.sizes[rows] - least.sum(axis=2, dtype=np.int8)
        unplaced = in_play - least.sum(axis=1, dtype=np.int8, keepdims=True)
        most = np.minimum(most, least + np.minimum(unplaced, unknown[..., None]))
        least = np.maximum(least, most + in_play - most.sum(axis=1, dtype=np.int8, keepdims=True))
        self.least[rows], self.most[rows] = least, most
        self.told[rows] = np.minimum(np.maximum(self.told[rows], least), most)
        for of_round in (self.laid, self.claimed, self.plays, self.path):
            of_round[rows] = 0
        self.last_seat[rows] = self.last_count[rows] = self.bluffed[rows] = 0

    def _note_outcome(self, rows: Array, taker: Array) -> None:
        shown = self.last_seat[rows]
        caught, streak = shown == taker, self.streak[rows, shown]
        self.occasions[rows, shown, CAUGHT] += 1
        self.times[rows, shown, CAUGHT] += caught
        self.streak[rows, shown] = np.where(caught, streak.clip(-1, 0) - 1, streak.clip(0, _RECENT - 1) + 1)
        self.sore[rows] -= self.sore[rows] > 0
        self.sore[rows, taker] = _RECENT
        at_once = caught & (shown > 0) & (self.plays[rows] == ANSWERED)
        self._concede(rows[at_once], shown[at_once])

    def _concede(self, rows: Array, rival: Array) -> None:
        self.conceded[rows] = np.count_nonzero(self.most[rows, rival, :JOKER], axis=1)

    def _note_answer(self, rows: Array, seat: Array, *, challenged: bool) -> None:
        claim, count, plays = self.claim[rows], self.last_count[rows], self.plays[rows]
        to_me, bluffed, pile = self.last_seat[rows] == 0, self.bluffed[rows] > 0, self.pile[rows]
        claimed, size = self.claimed[rows, seat], self.sizes[rows, seat - 1]
        holding, near_winning = self._true(self.least, rows, seat, claim) > claimed, size <= NEAR_WINNING
        cases = np.array(
            [
                plays > 0,
                holding & ~near_winning,
                holding & (size == NEAR_WINNING),
                holding & (size < NEAR_WINNING),
                self._true(self.most, rows, seat, claim) <= claimed,
                self.told[rows, seat, claim] > claimed,
                self.lacks[rows, seat, claim] > 0,
                plays == 1,
                plays > self.sizes.shape[1],
                (count == 1) & (pile <= len(SUITS)) & ~near_winning,
                count == 2,
                count == MAX_CARDS,
                to_me & ~bluffed,
                to_me & bluffed,
                to_me & (count > self._true(self.most, rows, 0, claim)),
                pile <= len(SUITS),
                pile > len(SUITS),
                pile > len(SUITS) + MAX_CARDS,
                near_winning,
                size < NEAR_WINNING,
                self.streak[rows, seat - 1] < 0,
            ]
        )
        self._note(rows, seat, CALLS, cases & cases[0], np.array(challenged))

    def _note(self, rows: Array, seat: Array, habits: slice, cases: Array, done: Array) -> None:
        """`cases` mark, by habit and row, the occasions that arose."""
        at = rows * self.sizes.shape[1] + seat
        for counts, marks in ((self.occasions, cases), (self.times, cases & done)):
            if marks.any():
                counts.reshape(-1, HABITS)[at, habits] += np.ascontiguousarray(marks.T, np.int16)

    @staticmethod
    def _true(by_seat: Array, rows: Array, seat: Array | int, claim: Array) -> Array:
        true: Array = by_seat[rows, seat, claim] + by_seat[rows, seat, JOKER]
        return true
