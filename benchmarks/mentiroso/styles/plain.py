"""Styles that take one habit to its extreme, as no person would.

Unless its description says otherwise a style leads a random rank that it holds, sheds as many true cards as
it can, goes out when it can, and discards every quartet.

Some styles use the bots' own reading of the log.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from common.types import Json
from games.bots import mentiroso
from games.bots.levels import Bot
from games.bots.mentiroso.masks import TRUE_FOR
from games.bots.mentiroso.rounds import current_round
from games.rules.cards import JOKERS, RANK, RANKS, SUITS
from games.rules.mentiroso.claims import MAX_CARDS, is_true

Suspicion = Callable[[Json, list[Json], Random], bool]


def never(view: Json, log: list[Json], rng: Random) -> bool:
    return False


def always(view: Json, log: list[Json], rng: Random) -> bool:
    return True


def on_a_coin(view: Json, log: list[Json], rng: Random) -> bool:
    return rng.random() < 0.5


def on_proof(view: Json, log: list[Json], rng: Random) -> bool:
    """Remembers every card that it has seen, and where it can have gone since."""
    current = current_round(view, log)
    last = current.plays[-1]
    return (current.possible_in(last) & TRUE_FOR[current.claim]).bit_count() < last.count


def on_the_count(view: Json, log: list[Json], rng: Random) -> bool:
    """A proof, or more cards claimed by the others this round than they can have between them."""
    current = current_round(view, log)
    claimed = sum(play.count for play in current.plays if play.seat != view["seat"])
    mine = (current.possible[view["seat"]] & TRUE_FOR[current.claim]).bit_count()
    return claimed + mine > len(SUITS) + len(JOKERS) * view["options"]["jokers"] or on_proof(view, log, rng)


def on_the_odds(view: Json, log: list[Json], rng: Random) -> bool:
    return mentiroso.doubt(view, log).chance > 0.5


def when_threatened(view: Json, log: list[Json], rng: Random) -> bool:
    last = view["last_play"]
    return last["count"] == MAX_CARDS or view["hand_sizes"][last["seat"]] <= MAX_CARDS


@dataclass(frozen=True, slots=True)
class Style:
    #: When it challenges, whatever it holds.
    suspects: Suspicion = never
    #: When it challenges for want of a true card. Otherwise it bluffs with `bluff_size` cards.
    gives_up: Suspicion = always
    bluff_size: int = 1
    #: How often it adds `bluff_size` false cards to its true ones, and whether it then keeps the true ones.
    lies: float = 0
    hoards: bool = False
    #: 1 leads its largest group, -1 its smallest, 0 any.
    lead: int = 0

    def __call__(self, view: Json, log: list[Json], rng: Random) -> Json:
        if "discard" in view["actions"]:
            return mentiroso.automatic(view, log, rng)
        hand = view["hand"]
        groups = Counter(RANK[card] for card in hand if card not in JOKERS)
        ranks = list(groups) or RANKS[view["options"]["pack"]]
        claim = view["claim"] or max(ranks, key=lambda rank: (self.lead * groups[rank], rng.random()))
        cards = [card for card in hand if is_true(card, claim)][:MAX_CARDS]
        if cards == hand:
            return {"type": "play", "cards": cards, "claim": claim}
        if view["claim"] and (self.suspects(view, log, rng) or (not cards and self.gives_up(view, log, rng))):
            return {"type": "challenge"}
        if not cards or rng.random() < self.lies:
            false = [card for card in hand if not is_true(card, claim)]
            false.sort(key=lambda card: (groups[RANK[card]], rng.random()))
            kept = [] if self.hoards else cards[: MAX_CARDS - 1]
            # Last cards are always turned up, so it keeps one back if it can.
            lie = (kept + false[: self.bluff_size])[: min(MAX_CARDS, len(hand) - 1)]
            cards = lie if len(lie) > len(kept) else cards or false[:1]
        return {"type": "play", "cards": cards, "claim": claim}


NAMED: dict[str, Bot] = {
    "always challenges": Style(suspects=always),
    "challenges only a provable lie": Style(suspects=on_proof, gives_up=never),
    "never lies": Style(),
    "lies half the time": Style(lies=0.5, gives_up=on_a_coin),
    "tracks cards": Style(suspects=on_the_count, gives_up=on_a_coin, lead=1),
    "random": mentiroso.at_random,
}
KNOWN: dict[str, Bot] = {
    "always challenges, leads its most": Style(suspects=always, lead=1),
    "provable lies only, bluffs three": Style(suspects=on_proof, gives_up=never, bluff_size=3, lead=1),
    "never lies, leads its fewest": Style(suspects=on_proof, lead=-1),
    "lies half the time, keeps true cards": Style(lies=0.5, hoards=True, bluff_size=2, lead=1),
    "challenges threes and near winners": Style(suspects=when_threatened, gives_up=on_a_coin, lies=0.2),
    "challenges on the bots' own odds": Style(suspects=on_the_odds, gives_up=never, bluff_size=2),
}
