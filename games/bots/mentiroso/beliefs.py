"""Where the cards probably are and how each player behaves, worked out from one seat's log."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_

from common.types import Json
from games.bots.mentiroso import habits
from games.bots.mentiroso.habits import STRANGER, ByHabit, averaged, challenge_likelihoods, play_likelihoods
from games.bots.mentiroso.masks import CARDS, TRUE_FOR, Mask, indexes
from games.bots.mentiroso.rounds import Play, Round, read_rounds

#: Older rounds still give their certainties, but no odds, so a move costs little more late in a long hand.
_ROUNDS_WEIGHED = 30
#: A lie that is less likely than this is not worth a challenge.
_HOPELESS = 0.03
#: The odds are estimates: only a proof makes them 0 or 1.
_LEAST_CHANCE = 0.005
#: How often a lie is challenged on evidence that the viewer can't see.
_PRIVATE_EVIDENCE = 0.15
_TINY = 1e-9


@dataclass(frozen=True, slots=True)
class Doubt:
    #: That the play is a lie.
    chance: float
    #: It is certainly a lie.
    provable: bool
    #: It is certainly true, or as good as.
    hopeless: bool


def doubt(view: Json, log: list[Json]) -> Doubt:
    """The last play of the pile, as the view's seat sees it."""
    if view["seat"] is None or not view["pile"]:
        raise ValueError("Only a seated player can doubt, and only while there is a pile.")
    chance = Beliefs(view, log).lie_chance
    return Doubt(chance, provable=chance == 1, hopeless=chance < _HOPELESS)


class Beliefs:
    """Each card's chance of being in each place, taken as independent of the other cards'."""

    def __init__(self, view: Json, log: list[Json], *, learning: bool = True) -> None:
        rounds = read_rounds(view, log)[-_ROUNDS_WEIGHED:]
        self.seat: int = view["seat"]
        self.round = rounds[-1]
        #: By seat and then by card.
        self.hands = _evenly(rounds[0].possible)
        self.pile = [0.0] * len(CARDS)
        #: By seat, the chance that it has each habit.
        self.habits = [STRANGER] * len(self.hands)
        #: That the last play is a lie.
        self.lie_chance = 0.0
        self._learning = learning
        for each in rounds:
            self._follow(each)
        if self.round.plays:
            self.lie_chance = self._bounded_by_proof(self.lie_chance)

    def _follow(self, current: Round) -> None:
        if not current.plays:
            return
        true = TRUE_FOR[current.claim] & reduce(or_, current.possible)
        for play in current.plays:
            self._place(play.cards, self.hands[play.seat])
        for turn, play in enumerate(current.plays):
            if play.seat != self.seat:
                self._see_play(play, current.plays[:turn], current.possible[play.seat], true)
            self._place(play.cards, self.pile)
        if current.challenger is not None and current.challenger != self.seat:
            self._see_challenge(current.challenger, current, true)
        if current.taker is not None:
            taker = self.hands[current.taker]
            taker[:] = [held + taken for held, taken in zip(taker, self.pile, strict=True)]
            self.pile = [0.0] * len(CARDS)

    def _see_play(self, play: Play, earlier: list[Play], possible: Mask, true: Mask) -> None:
        hand, true_cards = self.hands[play.seat], indexes(true)
        known = (play.cards & true).bit_count()
        room = _unclaimed(earlier, true)
        likelihoods = partial(play_likelihoods, leading=not earlier)
        cases = [
            (held, played, chance, likelihoods(held, play.count, played, too_many=held > room))
            for held, chance in _counts([hand[card] for card in true_cards])
            for played in ([known] if play.cards else range(min(held, play.count) + 1))
        ]
        odds = self._weigh(play.seat, [case[2] for case in cases], [case[3] for case in cases])
        held = averaged(odds, [case[0] for case in cases])
        played = averaged(odds, [case[1] for case in cases])
        self.lie_chance = averaged(odds, [case[1] < play.count for case in cases])
        self._expect(hand, true_cards, held)
        if not play.cards:
            self._lay(hand, true_cards, played)
            self._lay(hand, indexes(possible & ~true), play.count - played)

    def _see_challenge(self, seat: int, current: Round, true: Mask) -> None:
        hand, true_cards, last = self.hands[seat], indexes(true), current.plays[-1]
        counts = _counts([hand[card] for card in true_cards])
        played = min(sum(play.count for play in current.plays if play.seat == seat), 1)
        likelihoods = []
        for held, _ in counts:
            # Anyone challenges a lie that they can prove, so that says nothing of their habits.
            proof = 1 if held + played + last.count > len(true_cards) else _PRIVATE_EVIDENCE
            proof *= bool(last.cards & ~true)
            by_habit = challenge_likelihoods(held, too_many=held > _unclaimed(current.plays, true))
            likelihoods.append([proof + (1 - proof) * calls for calls in by_habit])
        odds = self._weigh(seat, [chance for _, chance in counts], likelihoods)
        self._expect(hand, true_cards, averaged(odds, [held for held, _ in counts]))

    def _weigh(self, seat: int, chances: Sequence[float], likelihoods: Sequence[ByHabit]) -> list[float]:
        """Learn from a move that has several explanations, and give the chance of each."""
        weights = self.habits[seat]
        if self._learning:
            overall = [averaged(chances, column) for column in zip(*likelihoods, strict=True)]
            self.habits[seat] = habits.learned(weights, overall)
        odds = [chance * averaged(weights, row) for chance, row in zip(chances, likelihoods, strict=True)]
        total = sum(odds)
        return [each / total for each in odds]

    def _place(self, cards: Mask, place: list[float]) -> None:
        for card in indexes(cards):
            self.pile[card] = 0.0
            for hand in self.hands:
                hand[card] = 0.0
            place[card] = 1.0

    def _expect(self, hand: list[float], cards: list[int], count: float) -> None:
        """Shift the cards that are in doubt to or from the hand, until it has `count` of them on average."""
        open_cards = [card for card in cards if _TINY < hand[card] < 1 - _TINY]
        if not open_cards:
            return
        change = count - sum(hand[card] for card in cards)
        room = [1 - hand[card] if change > 0 else hand[card] for card in open_cards]
        share = max(-0.99, min(change / sum(room), 0.99))
        for card, free in zip(open_cards, room, strict=True):
            after = hand[card] + share * free
            elsewhere = (1 - after) / (1 - hand[card])
            for place in (*self.hands, self.pile):
                place[card] *= elsewhere
            hand[card] = after

    def _lay(self, hand: list[float], cards: list[int], count: float) -> None:
        """Move `count` of these cards, nobody knows which, from the hand to the pile."""
        share = min(count / (sum([hand[card] for card in cards]) + _TINY), 0.99)
        for card in cards:
            moved = hand[card] * share
            hand[card] -= moved
            self.pile[card] += moved

    def _bounded_by_proof(self, chance: float) -> float:
        last, true = self.round.plays[-1], TRUE_FOR[self.round.claim]
        possible = self.round.possible_in(last)
        if (possible & true).bit_count() < last.count:
            return 1.0
        if not possible & ~true:
            return 0.0
        return max(_LEAST_CHANCE, min(chance, 1 - _LEAST_CHANCE))


def _unclaimed(plays: list[Play], true: Mask) -> int:
    """The most true cards that anyone can still hold, if these plays were honest."""
    return true.bit_count() - sum(play.count for play in plays)


def _evenly(possible: list[Mask]) -> list[list[float]]:
    holders = [sum(cards >> card & 1 for cards in possible) or 1 for card in range(len(CARDS))]
    return [[(cards >> card & 1) / count for card, count in enumerate(holders)] for cards in possible]


def _counts(chances: list[float]) -> list[tuple[int, float]]:
    """How many of some independent events may happen, each number with its chance."""
    spread = [1.0]
    for chance in chances:
        if chance:
            spread = [
                same * (1 - chance) + fewer * chance
                for same, fewer in zip([*spread, 0], [0, *spread], strict=True)
            ]
    return [(count, chance) for count, chance in enumerate(spread) if chance > _TINY]
