"""A match of Escoba at one moment, and the way from each moment to the next."""

from dataclasses import dataclass, replace
from typing import Self

from common.types import Json
from games.rules import ranking
from games.rules.cards import Card, Cards, deal, in_order, replaced, require_distinct, require_held, without
from games.rules.errors import IllegalMove
from games.rules.escoba import scoring
from games.rules.escoba.bonuses import Bonus, earned, for_sides
from games.rules.escoba.captures import FIFTEEN, PACK, VALUE, captures, legal_moves, total
from games.rules.game import Step, mover
from games.rules.options import TableOptions
from games.rules.plain import copied
from games.rules.shuffle import Shuffle
from games.rules.visibility import Event, common_view
from games.rules.wording import gettext_noop

HAND_SIZE = 3
TABLE_SIZE = 4


@dataclass(frozen=True, slots=True)
class EscobaOptions(TableOptions):
    teams: bool
    target: int
    scoring: str
    #: Stored options may lack it.
    bonuses: bool = False

    @property
    def side_count(self) -> int:
        return 2 if self.teams else self.seats

    @property
    def bonuses_at_stake(self) -> tuple[Bonus, ...]:
        return for_sides(self.side_count) if self.bonuses else ()

    def side_of(self, seat: int) -> int:
        return seat % self.side_count

    def dump(self) -> Json:
        return {
            "seats": self.seats,
            "teams": self.teams,
            "target": self.target,
            "scoring": self.scoring,
            "bonuses": self.bonuses,
        }


@dataclass(frozen=True, slots=True)
class EscobaPosition:
    options: EscobaOptions
    hand_number: int
    dealer: int
    turn: int | None
    hands: tuple[Cards, ...]
    table: Cards
    stock: Cards
    #: What each side has captured in this hand, and its escobas.
    piles: tuple[Cards, ...]
    escobas: tuple[int, ...]
    #: The side that captured last, and so takes the leftovers.
    last_taker: int | None
    scores: tuple[int, ...]
    last_hand: Json | None

    def places(self) -> list[int]:
        return ranking.places(self.scores)

    def play(self, move: Json, shuffle: Shuffle) -> Step:
        seat, card, capture = mover(self.turn), move["card"], move["capture"]
        self._require_legal(seat, card, capture)
        table = without(self.table, capture) if capture else (*self.table, card)
        swept = not table
        after = replace(
            self,
            turn=self.options.right_of(seat),
            hands=replaced(self.hands, seat, without(self.hands[seat], [card])),
            table=table,
        )
        if capture:
            after = after._credit(seat, (card, *capture), escobas=int(swept))
        played = Event({"type": "play", "seat": seat, "card": card, "capture": [*capture], "escoba": swept})
        if any(after.hands):
            return Step(after, (played,))
        step = after._deal_more() if after.stock else after._score(shuffle)
        return Step(step.position, (played, *step.events))

    def forced_move(self) -> Json | None:
        """Only a last card, which everyone is about to see, and only if it has no choice of captures."""
        hand = self.hands[mover(self.turn)]
        legal = legal_moves(hand, self.table) if len(hand) == 1 else []
        return legal[0] if len(legal) == 1 else None

    def view(self, seat: int | None) -> Json:
        hand = () if seat is None else self.hands[seat]
        return common_view(self, seat, game="escoba", options=self.options.dump()) | {
            "table": list(self.table),
            "stock": len(self.stock),
            "escobas": list(self.escobas),
            "captured": [len(pile) for pile in self.piles],
            "legal": legal_moves(hand, self.table) if seat == self.turn else [],
        }

    def face_up(self) -> Json:
        return {"hands": [list(hand) for hand in self.hands]}

    def dump(self) -> Json:
        return {
            "hand_number": self.hand_number,
            "dealer": self.dealer,
            "turn": self.turn,
            "hands": [list(hand) for hand in self.hands],
            "table": list(self.table),
            "stock": list(self.stock),
            "piles": [list(pile) for pile in self.piles],
            "escobas": list(self.escobas),
            "last_taker": self.last_taker,
            "scores": list(self.scores),
            "last_hand": copied(self.last_hand),
        }

    @classmethod
    def load(cls, options: EscobaOptions, dumped: Json) -> Self:
        return cls(
            options=options,
            hand_number=dumped["hand_number"],
            dealer=dumped["dealer"],
            turn=dumped["turn"],
            hands=tuple(map(tuple, dumped["hands"])),
            table=tuple(dumped["table"]),
            stock=tuple(dumped["stock"]),
            piles=tuple(map(tuple, dumped["piles"])),
            escobas=tuple(dumped["escobas"]),
            last_taker=dumped["last_taker"],
            scores=tuple(dumped["scores"]),
            last_hand=copied(dumped["last_hand"]),
        )

    @classmethod
    def deal_hand(
        cls,
        options: EscobaOptions,
        shuffle: Shuffle,
        *,
        number: int,
        dealer: int,
        scores: tuple[int, ...],
        last_hand: Json | None,
    ) -> Step:
        hands, rest = _three_each(shuffle.deck(PACK, number), seats=options.seats, dealer=dealer)
        table = rest[:TABLE_SIZE]
        position = cls(
            options=options,
            hand_number=number,
            dealer=dealer,
            turn=options.right_of(dealer),
            hands=hands,
            table=table,
            stock=rest[TABLE_SIZE:],
            piles=((),) * options.side_count,
            escobas=(0,) * options.side_count,
            last_taker=None,
            scores=scores,
            last_hand=last_hand,
        )
        dealt = Event.dealing({"type": "hand", "number": number, "dealer": dealer, "table": [*table]}, hands)
        escobas, remainder = divmod(total(table), FIFTEEN)
        if remainder:
            return Step(position, (dealt,))
        opening = Event({"type": "opening", "seat": dealer, "capture": [*table], "escobas": escobas})
        return Step(replace(position, table=())._credit(dealer, table, escobas=escobas), (dealt, opening))

    def _require_legal(self, seat: int, card: Card, capture: list[Card]) -> None:
        require_distinct([card, *capture])
        require_held([card], self.hands[seat])
        for wanted in capture:
            if wanted not in self.table:
                raise IllegalMove(gettext_noop("The card %(card)s is not on the table."), card=wanted)
        if capture and (made := VALUE[card] + total(capture)) != FIFTEEN:
            raise IllegalMove(gettext_noop("Those cards add up to %(sum)s, not 15."), sum=made)
        if not capture and captures(card, self.table):
            raise IllegalMove(gettext_noop("The card %(card)s makes 15, so it must capture."), card=card)

    def _credit(self, seat: int, cards: Cards, *, escobas: int) -> Self:
        side = self.options.side_of(seat)
        return replace(
            self,
            piles=replaced(self.piles, side, self.piles[side] + cards),
            escobas=tuple(made + escobas * (each == side) for each, made in enumerate(self.escobas)),
            last_taker=side,
        )

    def _deal_more(self) -> Step:
        hands, stock = _three_each(self.stock, seats=self.options.seats, dealer=self.dealer)
        return Step(replace(self, hands=hands, stock=stock), (Event.dealing({"type": "deal"}, hands),))

    def _score(self, shuffle: Shuffle) -> Step:
        piles = self.piles
        if self.last_taker is not None:
            piles = replaced(piles, self.last_taker, piles[self.last_taker] + self.table)
        categories = scoring.categories(piles, self.options.scoring)
        bonuses = earned(piles, self.options.bonuses_at_stake)
        points = scoring.points(categories, self.escobas, bonuses)
        scores = tuple(score + won for score, won in zip(self.scores, points, strict=True))
        leftovers = {"side": self.last_taker, "cards": list(in_order(self.table))}
        sheet = {
            "number": self.hand_number,
            "dealer": self.dealer,
            "points": points,
            "escobas": list(self.escobas),
            "leftovers": leftovers,
            "categories": categories,
        }
        # Only with the option: a stored position must equal its replay, whichever release wrote it.
        if self.options.bonuses:
            sheet["bonuses"] = bonuses
        scored = Event(copied({"type": "score", "points": points, "leftovers": leftovers}))
        if max(scores) >= self.options.target and ranking.sole_leader(scores) is not None:
            over = replace(self, turn=None, table=(), piles=piles, scores=scores, last_hand=sheet)
            return Step(over, (scored,))
        step = self.deal_hand(
            self.options,
            shuffle,
            number=self.hand_number + 1,
            dealer=self.options.right_of(self.dealer),
            scores=scores,
            last_hand=sheet,
        )
        return Step(step.position, (scored, *step.events))


def _three_each(stock: Cards, *, seats: int, dealer: int) -> tuple[tuple[Cards, ...], Cards]:
    """The new hands, and what is left of the stock."""
    count = HAND_SIZE * seats
    return deal(stock[:count], seats=seats, dealer=dealer), stock[count:]
