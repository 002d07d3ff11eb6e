"""All that one seat knows of the hand, if it forgets nothing."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from common.types import Json
from games.bots.escoba.engine import BIT, WHOLE_PACK, Bits, as_play, bits
from games.bots.escoba.outlook import card_worths
from games.rules.escoba.position import EscobaOptions


class Seen(NamedTuple):
    """A card that a seat played, and the table that it faced."""

    card: Bits
    table: Bits


@dataclass(frozen=True, slots=True)
class Knowledge:
    options: EscobaOptions
    seat: int
    hand: list[Bits]
    hand_sizes: list[int]
    table: Bits
    piles: list[Bits]
    escobas: list[int]
    last_taker: int | None
    stock: int
    #: The cards in the stock or in other hands.
    unseen: Bits
    #: What each seat has played, deal by deal.
    history: list[list[list[Seen]]]
    #: The points that this seat's side gains by each card that is in no pile yet.
    worths: dict[Bits, float]

    @property
    def side(self) -> int:
        return self.options.side_of(self.seat)

    @classmethod
    def of(cls, view: Json, log: list[Json]) -> Self:
        options = EscobaOptions(**view["options"])
        history: list[list[list[Seen]]] = [[[]] for _ in range(options.seats)]
        piles, last_taker = [0] * options.side_count, None
        table = bits(view["table"])
        # A play turns over what it takes, or else its own card, so undoing them all gives the first table.
        for card, taken in (as_play(event) for event in log if event["type"] == "play"):
            table ^= taken or card
        for event in log:
            if event["type"] == "deal":
                for deals in history:
                    deals.append([])
            elif event["type"] == "opening":
                last_taker = options.side_of(event["seat"])
                piles[last_taker] = bits(event["capture"])
            elif event["type"] == "play":
                card, taken = as_play(event)
                history[event["seat"]][-1].append(Seen(card, table))
                table ^= taken or card
                if taken:
                    last_taker = options.side_of(event["seat"])
                    piles[last_taker] |= card | taken
        return cls(
            options=options,
            seat=view["seat"],
            hand=[BIT[card] for card in view["hand"]],
            hand_sizes=view["hand_sizes"],
            table=table,
            piles=piles,
            escobas=view["escobas"],
            last_taker=last_taker,
            stock=view["stock"],
            unseen=WHOLE_PACK - sum(piles) - table - bits(view["hand"]),
            history=history,
            worths=card_worths(piles, options.side_of(view["seat"]), options),
        )
