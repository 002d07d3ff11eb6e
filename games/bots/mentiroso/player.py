"""`strong` and `expert`: a network that learnt among many simple styles, with `duel` to guard it."""

from collections.abc import Sequence
from random import Random

import numpy as np

from common.types import Json
from games.bots.mentiroso.duel import guarded_move, is_duel, is_guarded
from games.bots.mentiroso.features import features, rank_order
from games.bots.mentiroso.memory import Array, Memory, kind_of
from games.bots.mentiroso.network import Network, trained
from games.bots.mentiroso.policy import PICKS, RAREST_PICK, choose
from games.bots.mentiroso.recall import recall
from games.bots.mentiroso.simple import automatic, casual
from games.rules.cards import in_order

#: The share of its moves that `strong` leaves to `casual`. Each costs more against a single rival.
LAPSES_IN_A_DUEL, LAPSES = 0.5, 0.65
#: Players can each have one move that doesn't lose, for ever. So after this many events in a hand, which is
#: several times the usual, `expert` leaves it a share too.
PATIENCE, RESTLESSNESS = 250, 0.3


def strong(view: Json, log: list[Json], rng: Random) -> Json:
    lapses = LAPSES_IN_A_DUEL if view["options"]["seats"] == 2 else LAPSES
    return (casual if rng.random() < lapses else expert)(view, log, rng)


def expert(view: Json, log: list[Json], rng: Random) -> Json:
    if "discard" in view["actions"]:
        return automatic(view, log, rng)
    memory = recall(view, log)
    if len(log) > PATIENCE and not is_guarded(memory) and rng.random() < RESTLESSNESS:
        return casual(view, log, rng)
    [move] = experts_moves(memory, rng.sample(view["hand"], len(view["hand"])), rng, count=1)
    return move


def experts_moves(memory: Memory, hand: Sequence[str], rng: Random, *, count: int) -> list[Json]:
    """So many draws from its mix. Among cards of a kind, it takes the first in `hand`."""
    if not is_guarded(memory):
        return networks_moves(trained("player"), memory, hand, rng, count=count, saves_jokers=is_duel(memory))
    luck = np.random.default_rng(rng.getrandbits(64))
    return [_written(*guarded_move(memory, luck), hand) for _ in range(count)]


def networks_moves(
    network: Network, memory: Memory, hand: Sequence[str], rng: Random, *, count: int, saves_jokers: bool
) -> list[Json]:
    outputs, order, picks = network(features(memory)), rank_order(memory), np.zeros(PICKS, int)
    luck = np.random.default_rng(rng.getrandbits(64))
    return [
        _written(*choose(outputs, memory, order, luck, RAREST_PICK, saves_jokers, picks), hand)
        for _ in range(count)
    ]


def _written(claim: int, counts: Array, hand: Sequence[str]) -> Json:
    cards = [
        card
        for kind in np.flatnonzero(counts)
        for card in [card for card in hand if kind_of(card) == kind][: counts[kind]]
    ]
    if not cards:
        return {"type": "challenge"}
    return {"type": "play", "cards": [*in_order(cards)], "claim": int(claim) + 1}
