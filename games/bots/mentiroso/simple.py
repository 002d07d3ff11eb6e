"""Mentiroso's simple bots."""

from random import Random

from common.types import Json
from games.rules.cards import JOKERS, RANK, RANKS
from games.rules.mentiroso.claims import MAX_CARDS, is_true

_BLUFF_CHANCE = 0.2


def at_random(view: Json, log: list[Json], rng: Random) -> Json:
    """Any open type of move, and then any move of that type."""
    action = rng.choice(view["actions"])
    if action == "challenge":
        return {"type": "challenge"}
    if action == "discard":
        return {"type": "discard", "ranks": [rank for rank in view["quartets"] if rng.random() < 0.5]}
    cards = rng.sample(view["hand"], rng.randint(1, min(MAX_CARDS, len(view["hand"]))))
    return {
        "type": "play",
        "cards": cards,
        "claim": view["claim"] or rng.choice(RANKS[view["options"]["pack"]]),
    }


def automatic(view: Json, log: list[Json], rng: Random) -> Json:
    """Never lie: play true cards, challenge for want of any, and discard every quartet."""
    if "discard" in view["actions"]:
        return {"type": "discard", "ranks": list(view["quartets"])}
    claim = view["claim"] or _rank_to_lead(view, rng)
    # A hand lists its jokers last, so they are the cards that get kept.
    cards = [card for card in view["hand"] if is_true(card, claim)][:MAX_CARDS]
    return {"type": "play", "cards": cards, "claim": claim} if cards else {"type": "challenge"}


def casual(view: Json, log: list[Json], rng: Random) -> Json:
    """The automatic player, who now and then slips in a false card."""
    honest = automatic(view, log, rng)
    if honest["type"] == "discard" or rng.random() >= _BLUFF_CHANCE:
        return honest
    claim, cards = view["claim"] or honest["claim"], honest.get("cards", [])
    false_cards = [card for card in view["hand"] if not is_true(card, claim)]
    # Last cards are always turned up, so a bluff with them can only lose.
    if not false_cards or len(cards) == MAX_CARDS or len(cards) + 1 == len(view["hand"]):
        return honest
    return {"type": "play", "cards": [*cards, rng.choice(false_cards)], "claim": claim}


def _rank_to_lead(view: Json, rng: Random) -> int:
    """A random one, because players who all choose by a fixed rule can pass the same cards round for ever."""
    held = sorted({RANK[card] for card in view["hand"] if card not in JOKERS})
    return rng.choice(held or RANKS[view["options"]["pack"]])
