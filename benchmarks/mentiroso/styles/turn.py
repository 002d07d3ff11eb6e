"""What the members of a club share: the facts of a turn, and how three habits become a legal move."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from common.types import Json
from games.bots.mentiroso import automatic
from games.rules.cards import JOKERS, RANK, RANKS, SUITS, Card
from games.rules.mentiroso.claims import MAX_CARDS


class Turn:
    """What a player has in mind."""

    def __init__(self, view: Json, log: list[Json], rng: Random, lead: Callable[["Turn"], int]) -> None:
        self.view, self.log, self.rng = view, log, rng
        self.seat: int = view["seat"]
        self.sizes: list[int] = view["hand_sizes"]
        self.pile: int = view["pile"]
        #: The `seat` and `count` of the play to answer. A leader has none.
        self.last: Json = view["last_play"] or {}
        self.hand: list[Card] = rng.sample(view["hand"], len(view["hand"]))
        self.jokers = [card for card in self.hand if card in JOKERS]
        self.groups = Counter(RANK[card] for card in self.hand if card in RANK)
        #: The ranks that it holds, from its smallest group up, and all those not yet discarded.
        self.held = sorted(self.groups, key=self.groups.__getitem__)
        self.live = [rank for rank in RANKS[view["options"]["pack"]] if rank not in view["discarded"]]
        self.claim: int = view["claim"] or (lead(self) if self.held else 1)
        self.true = [card for card in self.hand if RANK.get(card) == self.claim] + self.jokers
        #: Its false cards, from the smallest group up.
        self.junk = sorted(
            (card for card in self.hand if card not in self.true),
            key=lambda card: self.held.index(RANK[card]),
        )
        #: Its true cards, with no joker unless it needs one.
        self.honest = [card for card in self.true if card in RANK] or self.jokers[:1]
        #: How many true cards there are outside its hand.
        self.elsewhere: int = (
            len(SUITS) * (self.claim in self.live) + len(JOKERS) * view["options"]["jokers"] - len(self.true)
        )

    @property
    def plays(self) -> list[Json]:
        """This round's, in order, each with its `seat` and `count`."""
        start = max(at for at, event in enumerate(self.log) if event["type"] != "play")
        return self.log[start + 1 :]

    @property
    def reveals(self) -> list[Json]:
        """This hand's, in order, each with its `seat`, `truthful`, `challenger`, `taker` and `taken`."""
        return [event for event in self.log if event["type"] == "reveal"]

    def shown(self, seat: int) -> list[bool]:
        """Whether each of the seat's plays that were turned up was true."""
        return [reveal["truthful"] for reveal in self.reveals if reveal["seat"] == seat]

    def caught(self, seat: int) -> bool:
        return self.shown(seat)[-1:] == [False]

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability


def longest(turn: Turn) -> int:
    return turn.held[-1]


@dataclass(frozen=True, slots=True)
class Style:
    """Everybody discards quartets, goes out when able, and challenges sooner than lie with a last card."""

    #: The rank that it claims as leader. Only the facts before `Turn.claim` are known by then.
    lead: Callable[[Turn], int]
    #: The cards that it would like to play. With none it plays its honest ones, or else one false card.
    lays: Callable[[Turn], list[Card]]
    #: Whether it challenges the last play.
    calls: Callable[[Turn], bool]
    #: It also challenges a play that its own hand disproves.
    looks: bool = True

    def __call__(self, view: Json, log: list[Json], rng: Random) -> Json:
        if view["discarding"]:
            return automatic(view, log, rng)
        size = len(view["hand"])
        if size <= MAX_CARDS and not (turn := Turn(view, log, rng, longest)).junk:
            return {"type": "play", "cards": turn.true, "claim": turn.claim}
        turn = Turn(view, log, rng, self.lead)
        if turn.last and (
            size == 1 or (self.looks and turn.last["count"] > turn.elsewhere) or self.calls(turn)
        ):
            return {"type": "challenge"}
        cards = self.lays(turn) or turn.honest or turn.junk[:1]
        # Last cards are turned up, so a lie always keeps one back.
        return {"type": "play", "cards": cards[: min(MAX_CARDS, size - 1)], "claim": turn.claim}
