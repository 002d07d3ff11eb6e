"""A hand of Mentiroso by kinds of card, with what each seat knows of it.

Unlike the rules, it discards every quartet without asking, and stops a hand sooner and with no winner.
"""

import numpy as np

from benchmarks.mentiroso.compiled import MEMORY, Record, inner
from games.bots.mentiroso.memory import JOKER, KINDS, MAX_SEATS, QUARTET, Array, count_true, counted
from games.rules.cards import pack

MAX_PLAYS = 200
PACKS = np.array([counted(pack(size, jokers=jokers)) for jokers in (False, True) for size in (40, 48)])
#: What a move gives in place of a winner.
GOES_ON, STALLED = -2, -1

TABLE = np.dtype(
    [
        *((name, int) for name in ("seats", "turn", "depth", "plays")),
        ("lied", bool),  # the last play is false
        ("pile", np.int16, (PACKS[-1].sum(), KINDS)),
        ("memories", MEMORY, MAX_SEATS),
    ],
    align=True,
)


@inner
def shuffled(cards: Array, seats: int, leader: int, rng: np.random.Generator) -> Array:
    """The hands, by seat and kind. The leader is dealt to first."""
    hands, left, size = np.zeros((seats, KINDS), np.int16), cards.copy(), cards.sum()
    for dealt in range(size):
        place, kind = int(rng.random() * (size - dealt)), 0
        while place >= left[kind]:
            place, kind = place - left[kind], kind + 1
        left[kind] -= 1
        hands[(leader + dealt) % seats, kind] += 1
    return hands


@inner
def deal(table: Record, hands: Array, leader: int) -> None:
    seats = len(hands)
    in_play, sizes = np.zeros(KINDS, np.int16), np.zeros(2 * seats, np.int16)
    for seat in range(seats):
        sizes[seat] = sizes[seats + seat] = hands[seat].sum()
        for kind in range(KINDS):
            in_play[kind] += hands[seat, kind]
    for seat in range(seats):
        table.memories[seat].seats = seats
        table.memories[seat].dealt(hands[seat], in_play, sizes[seat:])
    table.seats, table.turn, table.depth, table.plays = seats, leader, 0, 0


@inner
def move(table: Record, claim: int, cards: Array) -> int:
    """Returns the winner. A hand that ends must be dealt again."""
    mover, count = table.turn, cards.sum()
    if not count:
        for viewer in range(table.seats):
            table.memories[viewer].challenged(_seen_as(table, viewer, mover))
        last = _seen_as(table, 1, mover)
        return _take(table, last, last if table.lied else mover)
    for viewer in range(table.seats):
        table.memories[viewer].played(_seen_as(table, viewer, mover), claim, count, cards)
    for kind in range(KINDS):
        table.pile[table.depth, kind] = cards[kind]
    table.turn, table.depth, table.plays = (mover + 1) % table.seats, table.depth + 1, table.plays + 1
    table.lied = count_true(cards, claim) < count
    if not table.memories[mover].sizes[0]:
        return _take(table, mover, mover) if table.lied else mover
    return GOES_ON if table.plays < MAX_PLAYS else STALLED


@inner
def _take(table: Record, last: int, taker: int) -> int:
    for viewer in range(table.seats):
        memory, seat = table.memories[viewer], _seen_as(table, viewer, last)
        for back in range(table.depth if viewer == taker else 1):
            if seat:
                memory.saw(seat, table.pile[table.depth - 1 - back], table.depth - 1 - back)
            seat = _seen_as(table, 1, seat)
        memory.taken(_seen_as(table, viewer, taker))
    for rank in range(JOKER):
        if table.memories[taker].hand[rank] == QUARTET:
            for viewer in range(table.seats):
                table.memories[viewer].discarded(_seen_as(table, viewer, taker), rank)
    table.turn, table.depth = (taker + 1) % table.seats, 0
    return GOES_ON if table.memories[taker].sizes[0] else taker


@inner
def _seen_as(table: Record, viewer: int, seat: int) -> int:
    return seat - viewer + table.seats * (seat < viewer)
