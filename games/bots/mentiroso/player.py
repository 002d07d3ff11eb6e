"""`strong` and `expert`: a network that learnt by playing against itself and against many simple styles."""

from collections.abc import Sequence
from random import Random

import numpy as np

from common.types import Json
from games.bots.mentiroso.features import features, rank_order
from games.bots.mentiroso.memory import Array, Memory, kind_of
from games.bots.mentiroso.network import Network, trained
from games.bots.mentiroso.policy import RAREST_PICK, choose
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
    if len(log) > PATIENCE and rng.random() < RESTLESSNESS:
        return casual(view, log, rng)
    return play_by(player_for(view["options"]["seats"]), view, log, rng)


def player_for(seats: int) -> Network:
    """Two players know each other's hands at every lead, which makes theirs another game."""
    return trained("duel" if seats == 2 else "table")


def play_by(network: Network, view: Json, log: list[Json], rng: Random) -> Json:
    if "discard" in view["actions"]:
        return automatic(view, log, rng)
    [move] = draw_moves(network, recall(view, log), rng.sample(view["hand"], len(view["hand"])), rng, count=1)
    return move


def draw_moves(
    network: Network, memory: Memory, hand: Sequence[str], rng: Random, *, count: int
) -> list[Json]:
    """So many draws from the network's mix. Among cards of a kind, it takes the first in `hand`."""
    order, copies = rank_order(memory), np.zeros(count, int)
    outputs, luck = network(features(memory, order)), np.random.default_rng(rng.getrandbits(64))
    moves = choose(outputs[copies], memory[copies], order[copies], luck, RAREST_PICK)
    return [
        _written(int(claim) + 1, cards, hand) for claim, cards in zip(moves.claim, moves.cards, strict=True)
    ]


def _written(claim: int, counts: Array, hand: Sequence[str]) -> Json:
    cards = [
        card
        for kind in np.flatnonzero(counts)
        for card in [card for card in hand if kind_of(card) == kind][: counts[kind]]
    ]
    return {"type": "play", "cards": [*in_order(cards)], "claim": claim} if cards else {"type": "challenge"}
