"""Twelve rules of thumb by which a club's members might play Mentiroso. Changes may be judged by them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from common.types import Json
from games.bots.levels import Bot
from games.rules.cards import JOKERS, RANK, RANKS, SUITS, Card
from games.rules.mentiroso.claims import MAX_CARDS, is_true


class Turn:
    """What a player notices before moving. `lead` names the rank if the round has none yet."""

    def __init__(self, view: Json, log: list[Json], rng: Random, lead: "Lead") -> None:
        self.view, self.log, self.rng = view, log, rng
        self.seat: int = view["seat"]
        self.pile: int = view["pile"]
        self.last: Json = view["last_play"] or {}
        hand: list[Card] = rng.sample(view["hand"], len(view["hand"]))
        held = Counter(RANK[card] for card in hand if card in RANK)
        live = [rank for rank in RANKS[view["options"]["pack"]] if rank not in view["discarded"]]
        self.claim: int = view["claim"] or (lead(held, live, rng) if held else 1)
        #: Jokers come last among the true cards, and lone cards first among the false.
        self.true = sorted((c for c in hand if is_true(c, self.claim)), key=lambda c: c in JOKERS)
        self.false = sorted((c for c in hand if c not in self.true), key=lambda c: held[RANK[c]])
        #: The true cards to play now: a joker is saved until there is nothing else.
        self.honest = [card for card in self.true if card in RANK][:MAX_CARDS] or self.true[:1]
        #: How many true cards there are outside this hand.
        self.elsewhere: int = (
            len(SUITS) * (self.claim in live) + len(JOKERS) * view["options"]["jokers"] - len(self.true)
        )

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def caught(self, seat: int) -> bool:
        """Whether the seat's latest cards to be turned over were a lie."""
        shown = (event for event in reversed(self.log) if event["type"] == "reveal" and event["seat"] == seat)
        return next((not event["truthful"] for event in shown), False)


Lead = Callable[[Counter[int], list[int], Random], int]


def longest(held: Counter[int], live: list[int], rng: Random) -> int:
    return max(held, key=held.__getitem__)


def shortest(held: Counter[int], live: list[int], rng: Random) -> int:
    return min(held, key=held.__getitem__)


def lowest(held: Counter[int], live: list[int], rng: Random) -> int:
    return min(held)


def any_held(held: Counter[int], live: list[int], rng: Random) -> int:
    return rng.choice(list(held))


def any_live(held: Counter[int], live: list[int], rng: Random) -> int:
    return rng.choice(live)


def plainly(turn: Turn) -> list[Card]:
    return turn.honest or turn.false[:1]


def singly(turn: Turn) -> list[Card]:
    return plainly(turn)[:1]


def padding(turn: Turn) -> list[Card]:
    return turn.honest + turn.false[:1] if turn.chance(0.5) else plainly(turn)


def lies_first(turn: Turn) -> list[Card]:
    return turn.false[:2] if turn.pile < 3 and turn.false and turn.chance(0.7) else plainly(turn)


def by_handfuls(turn: Turn) -> list[Card]:
    return turn.honest if len(turn.honest) > 1 else turn.false[:MAX_CARDS] or turn.true


def echoing(turn: Turn) -> list[Card]:
    return turn.honest or turn.false[: turn.last.get("count", 1)]


def until_caught(turn: Turn) -> list[Card]:
    return plainly(turn) if turn.caught(turn.seat) else (turn.honest + turn.false)[:2] or turn.true


def when_behind(turn: Turn) -> list[Card]:
    sizes = turn.view["hand_sizes"]
    return plainly(turn) + turn.false[1:3] if sizes[turn.seat] > min(sizes) + 4 else plainly(turn)


def on_a_whim(turn: Turn) -> list[Card]:
    lie = turn.false[: turn.rng.choice((1, 1, 2, 2, 3))]
    return lie if lie and (not turn.honest or turn.chance(0.3)) else turn.honest


def rather_than_lie(turn: Turn) -> bool:
    return not turn.true


def seldom(turn: Turn) -> bool:
    return turn.chance(0.05 if turn.true else 0.2)


def big_plays(turn: Turn) -> bool:
    return turn.chance((0.1, 0.4, 0.9)[turn.last["count"] - 1])


def when_stuck(turn: Turn) -> bool:
    return not turn.true and turn.chance(0.5)


def late_in_round(turn: Turn) -> bool:
    return turn.pile >= 6


def on_a_hunch(turn: Turn) -> bool:
    return turn.chance(0.3)


def while_cheap(turn: Turn) -> bool:
    return not turn.true and turn.chance(0.8 if turn.pile <= 4 else 0.15)


def known_liars(turn: Turn) -> bool:
    return turn.chance(0.7) if turn.caught(turn.last["seat"]) else seldom(turn)


def near_winners(turn: Turn) -> bool:
    return turn.view["hand_sizes"][turn.last["seat"]] <= 3 or seldom(turn)


def too_many_claimed(turn: Turn) -> bool:
    """The others have claimed more cards in this round than they can have held."""
    claimed = 0
    for event in reversed(turn.log):
        if event["type"] != "play":
            break
        claimed += event["count"] * (event["seat"] != turn.seat)
    return claimed > turn.elsewhere


def holding_the_rank(turn: Turn) -> bool:
    return len(turn.honest) + turn.last["count"] >= len(SUITS) or seldom(turn)


def all_but_leads(turn: Turn) -> bool:
    return turn.pile > turn.last["count"] and turn.chance(0.25 if turn.true else 0.75)


@dataclass(frozen=True, slots=True)
class Style:
    """Three habits. Everybody also discards quartets, goes out when able and calls an impossible claim."""

    lead: Lead
    lay: Callable[[Turn], list[Card]]
    doubts: Callable[[Turn], bool]

    def __call__(self, view: Json, log: list[Json], rng: Random) -> Json:
        if view["discarding"]:
            return {"type": "discard", "ranks": view["quartets"]}
        size = len(view["hand"])
        turn = Turn(view, log, rng, self.lead if size > MAX_CARDS else longest)
        if size <= MAX_CARDS and not turn.false:
            return {"type": "play", "cards": turn.true, "claim": turn.claim}
        if turn.pile and (size == 1 or turn.last["count"] > turn.elsewhere or self.doubts(turn)):
            return {"type": "challenge"}
        # Last cards are turned over, so a lie always leaves one in hand.
        return {"type": "play", "cards": self.lay(turn)[: min(MAX_CARDS, size - 1)], "claim": turn.claim}


CLUB: dict[str, Bot] = {
    "tells the truth, and challenges rather than lie": Style(longest, plainly, rather_than_lie),
    "lies only when stuck, with one card, and seldom challenges": Style(lowest, plainly, seldom),
    "plays one card at a time, and distrusts big plays": Style(longest, singly, big_plays),
    "slips a false card in with true ones, and tosses a coin when stuck": Style(longest, padding, when_stuck),
    "lies early, tells the truth later, and challenges big piles": Style(longest, lies_first, late_in_round),
    "lies in threes unless it has a pair, and challenges cheaply": Style(any_held, by_handfuls, while_cheap),
    "leads lone cards, and challenges when claims don't add up": Style(shortest, plainly, too_many_claimed),
    "plays in twos until caught, and challenges those caught": Style(any_held, until_caught, known_liars),
    "dumps cards when behind, and challenges the nearly out": Style(longest, when_behind, near_winners),
    "lies as big as the last play, and doubts ranks it holds": Style(shortest, echoing, holding_the_rank),
    "bluffs now and then, believes a lead and doubts the rest": Style(longest, on_a_whim, all_but_leads),
    "leads any rank, and lies and challenges on a whim": Style(any_live, on_a_whim, on_a_hunch),
}
