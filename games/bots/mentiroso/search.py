"""`strong` and `expert`: try each sensible move in worlds drawn from what the seat believes.

`strong` makes 50 playouts and takes every rival for average, while `expert` makes 400 and learns each rival's
habits. After 120 plays in a hand they make a fifth of their moves at random, since three players can
otherwise repeat themselves for ever.
"""

from collections.abc import Iterator
from itertools import cycle, islice
from math import ceil, log2
from random import Random

from common.types import Json
from games.bots.mentiroso.beliefs import Beliefs
from games.bots.mentiroso.masks import OF_RANK, TRUE_FOR, WILD, Mask, cards_of, lowest, mask_of
from games.bots.mentiroso.playout import Choice, answer_to, play_out
from games.bots.mentiroso.simple import automatic
from games.bots.mentiroso.worlds import World, worlds
from games.rules.cards import RANKS
from games.rules.mentiroso.claims import MAX_CARDS

STRONG_PLAYOUTS = 50
EXPERT_PLAYOUTS = 400
_CLAIM_OF = {true: rank for rank, true in TRUE_FOR.items()}
_DRAWS_A_WORLD = 41
#: Three players can each have one move that doesn't lose, for ever. So after this many plays in a hand,
#: which is several times the usual, a share of the moves is left to chance.
_PATIENCE = 120
_RESTLESSNESS = 0.2


def strong(view: Json, log: list[Json], rng: Random) -> Json:
    """Tracks the cards and looks a little way ahead, but takes every rival for an average player."""
    return _decide(view, log, rng, playouts=STRONG_PLAYOUTS, learning=False)


def expert(view: Json, log: list[Json], rng: Random, *, effort: float = 1) -> Json:
    """Also learns how each rival lies and challenges, and looks harder."""
    playouts = max(round(effort * EXPERT_PLAYOUTS), STRONG_PLAYOUTS)
    return _decide(view, log, rng, playouts=playouts, learning=True)


def _decide(view: Json, log: list[Json], rng: Random, *, playouts: int, learning: bool) -> Json:
    if "discard" in view["actions"]:
        return automatic(view, log, rng)
    choices = _choices(view, rng)
    if sum(event["type"] == "play" for event in log) > _PATIENCE and rng.random() < _RESTLESSNESS:
        choices = [rng.choice(choices)]
    if len(choices) > 1:
        drawn = worlds(view, Beliefs(view, log, learning=learning), rng)
        choices = _narrow_down(choices, view["seat"], drawn, playouts, rng)
    cards, true = choices[0]
    if not cards:
        return {"type": "challenge"}
    return {"type": "play", "cards": cards_of(cards), "claim": _CLAIM_OF[true]}


def _narrow_down(
    choices: list[Choice], me: int, drawn: Iterator[World], playouts: int, rng: Random
) -> list[Choice]:
    """Drop the worse half until one is left. All meet the same worlds and the same luck in them."""
    wins = dict.fromkeys(choices, 0.0)
    each_heat = playouts / ceil(log2(len(choices)))
    while len(choices) > 1:
        for world in islice(drawn, ceil(each_heat / len(choices))):
            habits = world.habits
            habits[me] = answer_to(habits[me - 1], habits[(me + 1) % len(habits)])
            luck = [rng.random() for _ in range(_DRAWS_A_WORLD)]
            for choice in choices:
                wins[choice] += play_out(world, me, choice, cycle(luck))
        choices = sorted(choices, key=wins.__getitem__, reverse=True)[: ceil(len(choices) / 2)]
    return choices


def _choices(view: Json, rng: Random) -> list[Choice]:
    """The moves worth trying, or only the one that wins at once."""
    hand = mask_of(view["hand"])
    ranks = [rank for rank in RANKS[view["options"]["pack"]] if rank not in view["discarded"]]
    held = [rank for rank in ranks if hand & OF_RANK[rank]]
    rng.shuffle(held)
    held.sort(key=lambda rank: (hand & OF_RANK[rank]).bit_count())
    claims = [view["claim"]] if view["claim"] else held or [rng.choice(RANKS[view["options"]["pack"]])]
    if hand.bit_count() <= MAX_CARDS and not hand & ~TRUE_FOR[claims[0]]:
        return [Choice(hand, TRUE_FOR[claims[0]])]
    # Lying with the smallest groups first leaves the fewest ranks to get rid of honestly.
    spare = [mask_of([card]) for rank in held for card in cards_of(hand & OF_RANK[rank])]
    choices = []
    for claim in claims:
        true = TRUE_FOR[claim]
        honest = _honest_plays(hand & true)
        lies = _lies(hand & OF_RANK[claim], [card for card in spare if not card & true])
        if not view["claim"]:
            lies = rng.sample(lies, min(len(lies), max(1, 8 // len(claims))))
        choices += [Choice(cards, true) for cards in honest + lies]
    if view["claim"]:
        choices.append(Choice(0, TRUE_FOR[view["claim"]]))
    return list(dict.fromkeys(choices))


def _honest_plays(true: Mask) -> list[Mask]:
    natural = lowest(true & ~WILD, MAX_CARDS) or lowest(true, 1)
    return [natural, lowest(true, MAX_CARDS)] if true else []


def _lies(natural: Mask, false: list[Mask]) -> list[Mask]:
    """False cards alone, or mixed in with the true ones."""
    return [
        base | sum(false[:count])
        for base in dict.fromkeys([natural, 0])
        for count in range(1, min(MAX_CARDS - base.bit_count(), len(false)) + 1)
    ]
