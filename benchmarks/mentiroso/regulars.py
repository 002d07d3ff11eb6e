"""Ways to play Mentiroso that change with the course of a hand. Training has moods like theirs."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from common.types import Json
from games.bots.levels import Bot
from games.bots.mentiroso import automatic
from games.rules.cards import JOKERS, RANK, RANKS, SUITS, Card
from games.rules.mentiroso.claims import MAX_CARDS, is_true


class Turn:
    """What a player has in mind. A lead is of its largest group."""

    def __init__(self, view: Json, log: list[Json], rng: Random) -> None:
        self.hand, self.seat, self.pile, self.rng = view["hand"], view["seat"], view["pile"], rng
        self.next_seat = (self.seat + 1) % view["options"]["seats"]
        self.last = view["last_play"]
        self.reveals = [event for event in log if event["type"] == "reveal"]
        self.groups = Counter(RANK[card] for card in self.hand if card not in JOKERS)
        ranks = sorted(self.groups, key=lambda rank: (self.groups[rank], rng.random()))
        self.claim = view["claim"] or (ranks or RANKS[view["options"]["pack"]])[-1]
        self.true = sorted((card for card in self.hand if is_true(card, self.claim)), key=JOKERS.__contains__)
        #: False cards, loners first.
        self.junk = sorted(sorted(set(self.hand) - set(self.true)), key=lambda card: ranks.index(RANK[card]))
        exist = len(SUITS) * (self.claim not in view["discarded"]) + len(JOKERS) * view["options"]["jokers"]
        #: How many true cards could be elsewhere, beyond those just claimed. Below 0 proves a lie.
        self.slack = exist - len(self.true) - (self.last["count"] if self.last else 0)

    def shown(self, seat: int) -> list[bool]:
        """Whether each of the seat's plays that were turned up was true."""
        return [reveal["truthful"] for reveal in self.reveals if reveal["seat"] == seat]

    def calls(self, chance: float) -> bool:
        return self.last is not None and self.rng.random() < chance


def reads_neighbours(turn: Turn) -> list[Card]:
    """Calls as often as the last player has been caught, and lies until the next one starts calling."""
    shown = turn.shown(turn.last["seat"])[-5:] if turn.last else []
    lying = (shown.count(False) + 0.5) / (len(shown) + 1.5)
    if turn.calls(lying**2 if turn.true else lying + 0.2):
        return []
    calls = sum(reveal["challenger"] == turn.next_seat for reveal in turn.reveals[-3:])
    if turn.rng.random() < 0.8 - 0.25 * calls:
        return turn.junk[:2] or turn.true
    return turn.true or turn.junk[:1]


def plans_the_ending(turn: Turn) -> list[Card]:
    """Saves its jokers and its largest group to go out with, and sheds the rest as fast as it dares."""
    best = max(turn.groups, key=lambda rank: (turn.groups[rank], rank), default=turn.claim)
    saved = sorted((card for card in turn.hand if is_true(card, best)), key=JOKERS.__contains__)[-MAX_CARDS:]
    true, junk = ([card for card in cards if card not in saved] for cards in (turn.true, turn.junk))
    if not turn.last and len(junk) > MAX_CARDS:
        turn.claim = RANK[junk[-1]]
        return [card for card in junk if RANK[card] == turn.claim]
    if len(true + junk) <= MAX_CARDS:
        return true + junk
    return true or ([] if turn.calls(0.8 - 0.15 * turn.slack) else turn.true[:1] or junk[:1])


def cashes_in_its_name(turn: Turn) -> list[Card]:
    """Is honest until it has been shown so twice running, then lies in threes until it is caught."""
    if turn.shown(turn.seat)[-2:] == [True, True]:
        return [] if turn.calls(0.2) else turn.junk or turn.true
    return turn.true


def watches_the_pile(turn: Turn) -> list[Card]:
    """Lies and calls freely while that is cheap, and saves its true cards for when the pile has grown."""
    if turn.pile <= 3:
        return [] if turn.calls(0.45) else turn.junk[: turn.rng.randint(1, 2)] or turn.true
    return turn.true[:1] or ([] if turn.calls(4 / turn.pile) else turn.junk[:1])


def bears_a_grudge(turn: Turn) -> list[Card]:
    """Plays quietly until it takes a pile. Then it calls in anger, and stuffs its plays to catch up."""
    if any(reveal["taker"] == turn.seat for reveal in turn.reveals[-2:]):
        return [] if turn.calls(0.65) else (turn.true + turn.junk)[: turn.rng.randint(2, MAX_CARDS)]
    return turn.true[:2] or ([] if turn.calls(0.3) else turn.junk[:1])


def collects_quartets(turn: Turn) -> list[Card]:
    """Calls for the ranks that it nearly has, and fishes with false leads. Near the end it is honest."""
    if len(turn.hand) <= 6:
        return turn.true
    if not turn.last:
        return turn.junk[:1] if turn.groups[turn.claim] == 2 else turn.true
    return [] if turn.groups[turn.claim] >= 2 or turn.calls(0.25) else turn.true or turn.junk[:2]


@dataclass(frozen=True, slots=True)
class Regular:
    """In any temper it goes out when it can, calls what its hand disproves, and discards quartets."""

    #: The cards that it would like to play. With none it challenges, or leads the truth.
    temper: Callable[[Turn], list[Card]]

    def __call__(self, view: Json, log: list[Json], rng: Random) -> Json:
        if "discard" in view["actions"]:
            return automatic(view, log, rng)
        turn = Turn(view, log, rng)
        if len(turn.true) == len(turn.hand) <= MAX_CARDS:
            return {"type": "play", "cards": turn.true, "claim": turn.claim}
        # Last cards are always turned up, so it keeps one back.
        cards = self.temper(turn)[: min(MAX_CARDS, len(turn.hand) - 1)]
        if turn.last and (turn.slack < 0 or not cards):
            return {"type": "challenge"}
        return {"type": "play", "cards": cards or turn.true[:MAX_CARDS], "claim": turn.claim}


REGULARS: dict[str, Bot] = {
    "reads its neighbours": Regular(reads_neighbours),
    "plans its ending": Regular(plans_the_ending),
    "cashes in its good name": Regular(cashes_in_its_name),
    "watches the pile": Regular(watches_the_pile),
    "bears a grudge": Regular(bears_a_grudge),
    "collects quartets": Regular(collects_quartets),
}
