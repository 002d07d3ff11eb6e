"""All that a seat knows of a hand and of its rivals' habits.

Cards are counted by kind: the ranks in order, then the jokers. Seats are counted from its own, so 1 is the
next player. Training compiles this with Numba, which is why it has plain loops.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.rules.cards import RANK, SUITS, Card
from games.rules.mentiroso.claims import MAX_CARDS

Array = NDArray[Any]

JOKER = 12
KINDS = JOKER + 1
QUARTET = len(SUITS)
MAX_SEATS = 5
#: Where `occasions` and `times` start on the habits of challenging, of lying, and of what to claim,
CALLS, LIES, CLAIMS = 0, 24, 34
#: and the record that the whole table knows: lies among the plays that were turned up.
CAUGHT = 39
HABITS = CAUGHT + 1
#: Three of the `CALLS`, made while it surely holds a true card: against a player who has more cards left
#: than `NEAR_WINNING`, just so many, and fewer.
CALLS_EARLY, CALLS_LATE, CALLS_LAST = 1, 2, 3
NEAR_WINNING = 3
#: A round's plays once its lead has been answered.
ANSWERED = 2
#: Rounds for which a seat may be sore at taking a pile, and the longest streak that is told from others.
_RECENT = 3
_PLAYS_IN_PATH = 6
# These were fitted to the real hands of 72 styles, half of them those of `CLUB`.
#: A claim is as often true as false when its maker is likely to hold so many true cards.
_HALF_BELIEVED = 0.35
#: What is left of a guess at a rank, once the seat has been seen to play some, or has claimed to.
_KEPT_IF_SEEN, _KEPT_IF_UNSEEN = 0.2, 0.4
_NEVER_SURE, _TINY = 0.012, 1e-9


def kind_of(card: Card) -> int:
    return RANK[card] - 1 if card in RANK else JOKER


def counted(cards: Iterable[Card]) -> Array:
    return np.bincount([kind_of(card) for card in cards], minlength=KINDS).astype(np.int16)


def count_true(cards: Array, claim: int) -> int:
    true: int = cards[claim] + cards[JOKER]
    return true


def count_ranks(cards: Array, fewest: int = 1) -> int:
    """Of those that have at least so many cards."""
    ranks = 0
    for rank in range(JOKER):
        ranks += cards[rank] >= fewest
    return ranks


def _counts(*shape: int) -> Callable[[], Array]:
    return partial(np.zeros, shape, np.int16)


@dataclass(slots=True)
class Memory:
    seats: int
    #: It follows its rivals' cards and habits. Few sparring styles do, and that makes training quicker.
    attentive: bool = True
    # Of this round.
    claim: int = 0
    plays: int = 0
    pile: int = 0
    last_seat: int = 0
    last_count: int = 0
    #: Its own last play was a lie.
    bluffed: bool = False
    #: How many cards each of the first plays had, less 1, as digits. The lead's are the units.
    path: int = 0
    #: The ranks that a rival could have held when it last led, or was caught lying in answer to a lead.
    conceded: int = JOKER
    # By seat.
    sizes: Array = field(default_factory=_counts(MAX_SEATS))
    claimed: Array = field(default_factory=_counts(MAX_SEATS))
    #: How many of its plays running were turned up true or, under 0, false.
    streak: Array = field(default_factory=_counts(MAX_SEATS))
    #: Highest just after it takes a pile, and one less with each round.
    sore: Array = field(default_factory=_counts(MAX_SEATS))
    # By kind.
    hand: Array = field(default_factory=_counts(KINDS))
    in_pack: Array = field(default_factory=_counts(KINDS))
    in_play: Array = field(default_factory=_counts(KINDS))
    # By seat and kind.
    #: What it has been seen to put on this pile.
    laid: Array = field(default_factory=_counts(MAX_SEATS, KINDS))
    #: At this round's lead, it held at least and at most so many,
    least: Array = field(default_factory=_counts(MAX_SEATS, KINDS))
    most: Array = field(default_factory=_counts(MAX_SEATS, KINDS))
    #: and so many on average, for all that this seat can tell.
    likely: Array = field(default_factory=lambda: np.zeros((MAX_SEATS, KINDS)))
    #: 1 once it has played on that rank and so may have no more, and 2 once it has challenged on it.
    lacks: Array = field(default_factory=_counts(MAX_SEATS, KINDS))
    # By seat and habit: how often it could have done something, and how often it did.
    occasions: Array = field(default_factory=_counts(MAX_SEATS, HABITS))
    times: Array = field(default_factory=_counts(MAX_SEATS, HABITS))

    @property
    def previous(self) -> int:
        """The seat that plays just before its own."""
        return self.seats - 1

    @property
    def honest_claim(self) -> int:
        """The round's claim or, for a leader, the rank of its largest group."""
        return self.claim if self.plays else int(self.hand[:JOKER].argmax())

    @property
    def held(self) -> int:
        """Its true cards."""
        return count_true(self.hand, self.honest_claim)

    @property
    def goes_out(self) -> bool:
        """It can play all its cards, and truly."""
        return bool(self.sizes[0] <= MAX_CARDS and self.held == self.sizes[0])

    @property
    def spare(self) -> int:
        """How many more true cards the last play could have had. Under 0, it is a lie."""
        return count_true(self.most[self.previous], self.claim) - self.last_count

    @property
    def is_surely_true(self) -> bool:
        """The last player had nothing but true cards to play."""
        held = self.sizes[self.previous] + self.claimed[self.previous]
        return bool(count_true(self.least[self.previous], self.claim) == held)

    def dealt(self, hand: Array, in_play: Array, sizes: Array) -> None:
        """Only the habits are left from an earlier hand."""
        self.likely[:] = self.lacks[:] = self.least[:] = self.streak[:] = self.sore[:] = 0
        self.conceded = JOKER
        for seat in range(self.seats):
            self.sizes[seat] = sizes[seat]
        for kind in range(KINDS):
            self.hand[kind], self.in_pack[kind] = hand[kind], in_play[kind] > 0
            self.in_play[kind] = self.most[: self.seats, kind] = in_play[kind]
        self._begin_round()

    def played(self, seat: int, claim: int, count: int, cards: Array) -> None:
        """It looks at the `cards` only if they are its own."""
        if seat == 0:
            for kind in range(KINDS):
                self.hand[kind] -= cards[kind]
                self.laid[0, kind] += cards[kind]
            self.bluffed = count_true(cards, claim) < count
        elif self.attentive:
            self._note_claim(seat, claim, count)
            if self.plays:
                self._note_answer(seat, False)
            else:
                self.conceded = count_ranks(self.most[seat])
        self.lacks[seat, claim] = 1
        self.sizes[seat] -= count
        self.claimed[seat] += count
        if self.plays < _PLAYS_IN_PATH:
            self.path += (count - 1) * MAX_CARDS**self.plays
        self.plays, self.pile = self.plays + 1, self.pile + count
        self.claim, self.last_seat, self.last_count = claim, seat, count

    def challenged(self, seat: int) -> None:
        if self.attentive:
            self._note_answer(seat, True)
        self.lacks[seat, self.claim] = 2

    def saw(self, seat: int, cards: Array, turn: int) -> None:
        """A rival's play was turned up, or came with the pile. `turn` counts the round's plays before it."""
        if self.attentive:
            self._note_lie(seat, cards.sum(), count_true(cards, self.claim), turn)
        for kind in range(KINDS):
            self.laid[seat, kind] += cards[kind]

    def taken(self, taker: int) -> None:
        """The pile, once all that could be seen of it has been given to `saw`."""
        if self.attentive:
            self._follow_pile(taker)
        if taker == 0:
            for kind in range(KINDS):
                self.hand[kind] += self.laid[:, kind].sum()
        self.sizes[taker] += self.pile
        self._note_outcome(taker)
        self._begin_round()

    def discarded(self, seat: int, rank: int) -> None:
        self.sizes[seat] -= QUARTET
        self.hand[rank] = self.in_play[rank] = 0
        self.least[:, rank] = self.most[:, rank] = self.likely[:, rank] = self.lacks[:, rank] = 0

    def _follow_pile(self, taker: int) -> None:
        least, most = self.least, self.most
        seen, could_be, guessed = np.zeros(KINDS, np.int16), np.zeros(KINDS, np.int16), np.zeros(KINDS)
        for seat in range(self.seats):
            # The taker's own cards only go back.
            unseen = 0 if seat == taker else self.claimed[seat] - self.laid[seat].sum()
            for kind in range(KINDS if self.claimed[seat] else 0):
                laid = self.laid[seat, kind]
                least[seat, kind] = max(least[seat, kind] - laid - unseen, 0)
                most[seat, kind] = max(most[seat, kind] - laid, 0)
                could_be[kind] += min(most[seat, kind], unseen)
                if laid:
                    self.likely[seat, kind] = _KEPT_IF_SEEN * max(self.likely[seat, kind] - laid, 0)
                    seen[kind] += laid
            if unseen:
                self._guess_play(seat, unseen, guessed)
        for kind in range(KINDS):
            least[taker, kind] += seen[kind]
            most[taker, kind] += seen[kind] + could_be[kind]
            self.likely[taker, kind] += seen[kind] + guessed[kind]
            if seen[kind] or guessed[kind] > 1 / 2:
                self.lacks[taker, kind] = 0

    def _guess_play(self, seat: int, count: int, pile: Array) -> None:
        """Moves so many unseen cards from what the seat is likely to hold onto the pile."""
        likely, claim, ranks = self.likely[seat], self.claim, _TINY
        held = count_true(likely, claim) + _NEVER_SURE
        true = count * held / (held + _HALF_BELIEVED)
        for kind in (claim, JOKER):
            pile[kind] += true * likely[kind] / held
            likely[kind] *= _KEPT_IF_UNSEEN if kind == claim else 1 - min(true / held, 1)
        for rank in range(JOKER):
            ranks += min(likely[rank], 1) * (rank != claim)
        for rank in range(JOKER):
            false = min(likely[rank], 1) * (rank != claim) * min((count - true) / ranks, 1)
            likely[rank] -= false
            pile[rank] += false

    def _begin_round(self) -> None:
        if self.attentive:
            self._narrow_down()
            self._balance()
        self.laid[:] = self.claimed[:] = 0
        self.plays = self.pile = self.path = self.last_seat = self.last_count = 0
        self.bluffed = False

    def _narrow_down(self) -> None:
        """Every card is in some hand, so what one seat must hold another can't."""
        least, most, unknown = self.least, self.most, self.sizes.copy()
        for seat in range(1, self.seats):
            unknown[seat] -= least[seat].sum()
        for kind in range(KINDS):
            least[0, kind] = most[0, kind] = self.likely[0, kind] = self.hand[kind]
            unplaced = self.in_play[kind] - least[:, kind].sum()
            for seat in range(1, self.seats):
                most[seat, kind] = min(most[seat, kind], least[seat, kind] + min(unplaced, unknown[seat]))
            surplus = most[:, kind].sum() - self.in_play[kind]
            for seat in range(1, self.seats):
                least[seat, kind] = max(least[seat, kind], most[seat, kind] - surplus)

    def _balance(self) -> None:
        """Scales what is only likely, to fit each hand's size and then each kind's number."""
        least, likely = self.least, self.likely
        unplaced, guessed = self.in_play - self.hand, np.full(KINDS, _TINY)
        for seat in range(1, self.seats):
            unknown, total = self.sizes[seat] - least[seat].sum(), _TINY
            for kind in range(KINDS):
                is_open = self.most[seat, kind] > least[seat, kind]
                likely[seat, kind] = is_open * (max(likely[seat, kind] - least[seat, kind], 0) + _NEVER_SURE)
                total += likely[seat, kind]
            for kind in range(KINDS):
                room = self.most[seat, kind] - least[seat, kind]
                likely[seat, kind] = min(likely[seat, kind] * unknown / total, room)
                unplaced[kind] -= least[seat, kind]
                guessed[kind] += likely[seat, kind]
        for seat in range(1, self.seats):
            for kind in range(KINDS):
                likely[seat, kind] = least[seat, kind] + likely[seat, kind] * unplaced[kind] / guessed[kind]

    def _note_outcome(self, taker: int) -> None:
        shown = self.last_seat
        caught, streak = shown == taker, self.streak[shown]
        self._note(shown, CAUGHT, True, caught)
        self.streak[shown] = -1 - (streak < 0) if caught else min(max(streak, 0) + 1, _RECENT)
        for seat in range(self.seats):
            self.sore[seat] = _RECENT if seat == taker else max(self.sore[seat] - 1, 0)
        if caught and shown > 0 and self.plays == ANSWERED:
            self.conceded = count_ranks(self.most[shown])

    def _note_claim(self, seat: int, claim: int, count: int) -> None:
        most, before = count_true(self.most[seat], claim), self.claimed[seat]
        self._note(seat, CLAIMS, self.plays == 0, count > 1)
        self._note(seat, CLAIMS + 1, self.plays > 0, count > 1)
        self._note(seat, CLAIMS + 2, True, count == MAX_CARDS)
        self._note(seat, CLAIMS + 3, True, count > most)
        self._note(seat, CLAIMS + 4, before > 0, count + before > most)

    def _note_lie(self, seat: int, count: int, true: int, turn: int) -> None:
        first, again = 0 < turn < self.seats, turn >= self.seats
        cases = (
            turn == 0,
            first,
            again,
            count == 1,
            count == 2,
            count == MAX_CARDS,
            not again and count_true(self.least[seat], self.claim) > 0,
            true > 0,
            first and count == 1,
            self.sizes[seat] <= NEAR_WINNING,
        )
        for habit, arose in enumerate(cases, LIES):
            self._note(seat, habit, arose, true < count)

    def _note_answer(self, seat: int, challenged: bool) -> None:
        claim, count, pile, claimed = self.claim, self.last_count, self.pile, self.claimed[seat]
        to_me, size = self.last_seat == 0, self.sizes[self.last_seat]
        holding, near_winning = count_true(self.least[seat], claim) > claimed, size <= NEAR_WINNING
        likely = count_true(self.likely[seat], claim) - claimed
        cases = (
            True,
            holding and not near_winning,
            holding and size == NEAR_WINNING,
            holding and size < NEAR_WINNING,
            count_true(self.most[seat], claim) <= claimed,
            likely > 0.95,
            likely < 0.3,
            self.plays == 1,
            self.plays > self.seats,
            count == 1 and pile <= QUARTET and not near_winning,
            count == 2,
            count == MAX_CARDS,
            to_me and not self.bluffed,
            to_me and self.bluffed,
            to_me and count > count_true(self.most[0], claim),
            pile <= QUARTET,
            pile > QUARTET,
            pile > QUARTET + MAX_CARDS,
            near_winning,
            size < NEAR_WINNING,
            self.streak[self.last_seat] < 0,
            size == 1,
            count < MAX_CARDS and QUARTET <= pile <= QUARTET + 2 and not near_winning,
            self.sore[seat] > 1,
        )
        for habit, arose in enumerate(cases, CALLS):
            self._note(seat, habit, arose, challenged)

    def _note(self, seat: int, habit: int, arose: bool, done: bool) -> None:
        self.occasions[seat, habit] += arose
        self.times[seat, habit] += arose & done
