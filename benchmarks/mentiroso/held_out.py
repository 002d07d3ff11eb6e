"""Twelve rules of thumb by which people at a club might play Mentiroso.

These are held out: measured against once, and never used for training or tuning.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from common.types import Json
from games.bots.levels import Bot
from games.rules.cards import JOKERS, RANK, SUITS, Card
from games.rules.mentiroso.claims import MAX_CARDS, is_true

#: Nobody is a machine: how often a player with nothing true to add calls, whatever their habit.
WHIM = 0.1


class Turn:
    """What a player has in mind when choosing one move."""

    def __init__(self, view: Json, log: list[Json], rng: Random, lead: Callable[[list[int]], int]) -> None:
        self.log, self.rng = log, rng
        self.hand: list[Card] = view["hand"]
        self.pile: int = view["pile"]
        self.last: Json = view["last_play"] or {}
        self.sizes: list[int] = view["hand_sizes"]
        self.seat: int = view["seat"]
        ranks = [RANK[card] for card in self.hand if card not in JOKERS]
        scarcest_first = sorted(rng.sample(ranks, len(ranks)), key=ranks.count)
        self.claim: int = view["claim"] or lead(scarcest_first or [1])
        self.true = [card for card in self.hand if RANK.get(card) == self.claim]
        self.jokers = [card for card in self.hand if card in JOKERS]
        #: The false cards, in the order that one would be rid of them.
        self.junk = sorted(
            (card for card in self.hand if not is_true(card, self.claim)),
            key=lambda card: scarcest_first.index(RANK[card]),
        )
        self.honest = self.true[:MAX_CARDS] or self.jokers[:1]
        self.stuck = not self.honest
        #: How many true cards the others could have between them.
        self.elsewhere = 0 if self.claim in view["discarded"] else len(SUITS) - len(self.true)
        self.elsewhere += len(JOKERS) * view["options"]["jokers"] - len(self.jokers)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability


@dataclass(frozen=True, slots=True)
class Style:
    """Everybody throws out quartets, goes out when they can, and calls what their own hand disproves."""

    lead: Callable[[list[int]], int]
    cards: Callable[[Turn], list[Card]]
    calls: Callable[[Turn], bool]

    def __call__(self, view: Json, log: list[Json], rng: Random) -> Json:
        if view["discarding"]:
            return {"type": "discard", "ranks": view["quartets"]}
        turn = Turn(view, log, rng, self.lead)
        if not turn.junk and len(turn.hand) <= MAX_CARDS:
            return {"type": "play", "cards": turn.hand, "claim": turn.claim}
        if turn.last and (
            turn.last["count"] > turn.elsewhere
            or (turn.stuck and (len(turn.hand) == 1 or turn.chance(WHIM)))
            or self.calls(turn)
        ):
            return {"type": "challenge"}
        cards = self.cards(turn) or turn.honest or turn.junk[:1]
        # Last cards are turned up, so a lie always keeps one back.
        return {"type": "play", "cards": cards[: min(MAX_CARDS, len(turn.hand) - 1)], "claim": turn.claim}


# What they lead, given the rank of each card that they hold, scarcest first.
def longest(ranks: list[int]) -> int:
    return ranks[-1]


def shortest(ranks: list[int]) -> int:
    return ranks[0]


def a_pair(ranks: list[int]) -> int:
    return next((rank for rank in ranks if ranks.count(rank) > 1), ranks[0])


# What they put down. With no answer, it is all their true cards or, failing that, one false one.
def plainly(turn: Turn) -> list[Card]:
    return []


def singly(turn: Turn) -> list[Card]:
    return turn.honest[:1]


def lying_first(turn: Turn) -> list[Card]:
    return turn.junk[: len(turn.true)] if turn.pile < len(turn.sizes) else []


def padded(turn: Turn) -> list[Card]:
    return turn.honest + turn.junk[:1] if turn.chance(0.6) else []


def in_twos(turn: Turn) -> list[Card]:
    return (turn.true + turn.jokers + turn.junk)[:2]


def echoing(turn: Turn) -> list[Card]:
    return (turn.honest + turn.junk)[: turn.last.get("count", 0)]


def by_the_handful(turn: Turn) -> list[Card]:
    return turn.junk[: turn.rng.randint(2, MAX_CARDS)] if turn.chance(0.5) else []


def bold_when_behind(turn: Turn) -> list[Card]:
    return turn.honest + turn.junk if len(turn.hand) >= min(turn.sizes) + 4 else []


def chastened(turn: Turn) -> list[Card]:
    shown = [event for event in turn.log if event["type"] == "reveal" and event["seat"] == turn.seat]
    return turn.junk[:2] if turn.chance(0.6) and (not shown or shown[-1]["truthful"]) else []


def on_a_whim(turn: Turn) -> list[Card]:
    return turn.rng.sample(turn.junk, min(len(turn.junk), turn.rng.randint(1, 2))) if turn.chance(0.3) else []


# When they call.
def when_stuck(turn: Turn) -> bool:
    return turn.stuck


def seldom(turn: Turn) -> bool:
    return turn.stuck and turn.chance(0.15)


def on_a_hunch(turn: Turn) -> bool:
    return turn.chance(0.35)


def while_cheap(turn: Turn) -> bool:
    return turn.pile <= 4 and turn.chance(0.8 if turn.stuck else 0.3)


def past_four(turn: Turn) -> bool:
    return turn.pile > len(SUITS)


def by_count(turn: Turn) -> bool:
    return turn.chance({1: 0.1, 2: 0.4, 3: 0.85}[turn.last["count"]])


def by_own_hand(turn: Turn) -> bool:
    return bool(len(turn.true) + turn.last["count"] >= len(SUITS)) or (turn.stuck and turn.chance(0.3))


def near_the_end(turn: Turn) -> bool:
    return turn.chance(0.85 if turn.sizes[turn.last["seat"]] <= 4 else 0.1)


def on_a_grudge(turn: Turn) -> bool:
    shown = [event for event in turn.log if event["type"] == "reveal" and event["seat"] == turn.last["seat"]]
    return turn.chance(0.7 if shown and not shown[-1]["truthful"] else 0.15)


FRESH: dict[str, Bot] = {
    "leads the longest rank, and calls rather than lie": Style(longest, plainly, when_stuck),
    "sheds odd cards first, lies only when stuck, seldom calls": Style(shortest, plainly, seldom),
    "plays one card at a time, and calls once five are claimed": Style(longest, singly, past_four),
    "lies early in a round, and calls rather than lie late": Style(longest, lying_first, when_stuck),
    "slips in an extra card, and calls what the hand makes unlikely": Style(a_pair, padded, by_own_hand),
    "plays in twos, and calls while the pile is small": Style(a_pair, in_twos, while_cheap),
    "leads low, matches the last count, distrusts big plays": Style(min, echoing, by_count),
    "leads high, bluffs big, calls whoever is nearly out": Style(max, by_the_handful, near_the_end),
    "lies big when behind, and calls once five are claimed": Style(longest, bold_when_behind, past_four),
    "bluffs until caught, and distrusts big plays": Style(shortest, chastened, by_count),
    "leads low, lies only when stuck, calls whoever was last caught": Style(min, plainly, on_a_grudge),
    "lies and calls on a hunch": Style(a_pair, on_a_whim, on_a_hunch),
}
