"""Endless matches at `Tables`: who sits where, their moves, and how each move turned out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from benchmarks.mentiroso.sparring import draw_styles, outputs_of
from benchmarks.mentiroso.tables import Ended, Tables
from games.bots.mentiroso.duel import guarded_move, is_duel, is_guarded
from games.bots.mentiroso.features import features, rank_order
from games.bots.mentiroso.memory import Array, Memory
from games.bots.mentiroso.network import Network
from games.bots.mentiroso.policy import OUTPUTS, RAREST_PICK, Moves, choose

# Who plays a seat.
LEARNER, SPARRING, VICTIM = range(3)


@dataclass(frozen=True, slots=True, kw_only=True)
class Seating:
    #: How many tables there are of each size.
    tables: dict[int, int]
    #: The shares of tables with the learner in every seat, alone among one style, among any mix of players,
    #: and alone against a victim.
    line_ups: Sequence[float]
    #: The share of each of `PACKS`.
    packs: Sequence[float] = (0.76, 0.08, 0.1, 0.06)
    #: The chance that a match goes on for another hand, with its players' habits remembered.
    goes_on: float = 0.3
    #: Whose moves `duel` guards, as it does `expert`'s.
    guarded: Sequence[int] = (LEARNER,)


class Turn(NamedTuple):
    """One move at every table."""

    rows: Array
    memory: Memory
    lied: Array
    #: The tables where `duel` moved.
    guarded: Array
    #: The tables where it was the learner's turn, and its inputs and outputs there.
    learning: Array
    inputs: Array
    outputs: Array
    moves: Moves
    ended: Ended


class Matches:
    def __init__(self, seats: int, seating: Seating, rng: np.random.Generator) -> None:
        count = seating.tables[seats]
        self.tables, self.seating, self.rng = Tables(count, seats), seating, rng
        self.players, self.styles = np.zeros(count * seats, int), draw_styles(count * seats, rng)
        self.packs = np.zeros(count, int)
        # A table keeps its own, or those with the longest hands would take over.
        self.line_ups = rng.choice(len(seating.line_ups), (count, 1), p=seating.line_ups)
        self._deal(self.tables.all, new_match=np.ones(count, bool))

    def play(self, networks: Sequence[Network], *, straying: Array | None = None, rarest: float = 0) -> Turn:
        """The networks are the learner's and a victim's. At `straying` tables the learner's style moves."""
        rows, lied = self.tables.movers, self.tables.lied.copy()
        memory, players = self.tables.memory[rows], self.players[rows]
        order, outputs = rank_order(memory), np.empty((len(rows), OUTPUTS), np.float32)
        thinking = np.flatnonzero(players != SPARRING)
        inputs, thinkers = features(memory[thinking], order[thinking]), players[thinking]
        learning, own_inputs = thinking[thinkers == LEARNER], inputs[thinkers == LEARNER]
        outputs[learning] = own = networks[0](own_inputs)
        for victim in networks[1:]:
            outputs[players == VICTIM] = victim(inputs[thinkers == VICTIM])
        in_style = (players == SPARRING) | (False if straying is None else straying)
        if len(styled := np.flatnonzero(in_style)):
            outputs[styled] = outputs_of(self.styles[rows[styled]], memory[styled], order[styled], self.rng)
        least = np.where(players == VICTIM, RAREST_PICK, rarest)[:, None]
        duelling = is_duel(memory) & np.isin(players, self.seating.guarded) & ~in_style
        moves = choose(outputs, memory, order, self.rng, least, saves_jokers=duelling)
        guarded = is_guarded(memory) & duelling
        for table in np.flatnonzero(guarded):
            moves.claim[table], moves.cards[table] = guarded_move(memory, table, self.rng)
        ended = self.tables.move(moves.claim, moves.cards)
        return Turn(rows, memory, lied, guarded, learning, own_inputs, own, moves, ended)

    def results(self, ended: Ended) -> tuple[Array, Array]:
        """The rows of the tables that ended, and which of them won."""
        won = ended.winners[:, None] == np.arange(self.tables.seats)
        return self.tables.rows_of(ended.tables), won.ravel()

    def go_on(self, ended: Ended) -> None:
        if len(ended.tables):
            self._deal(ended.tables, new_match=self.rng.random(len(ended.tables)) >= self.seating.goes_on)

    def _deal(self, tables: Array, *, new_match: Array) -> None:
        if new_match.any():
            self._seat(tables[new_match])
        hands = self.tables.shuffled(self.packs[tables], self.rng)
        # The leader is dealt to first, and sits anywhere.
        leaders = self.rng.integers(self.tables.seats, size=len(tables))
        seats = (np.arange(self.tables.seats) - leaders[:, None]) % self.tables.seats
        self.tables.deal(tables, hands[np.arange(len(tables))[:, None], seats], leaders)

    def _seat(self, tables: Array) -> None:
        rng, shape, rows = self.rng, (len(tables), self.tables.seats), self.tables.rows_of(tables)
        line_up = self.line_ups[tables]
        mixed = np.where(rng.random(shape) < 1 / 3, LEARNER, SPARRING)
        players = np.choose(line_up, [LEARNER, SPARRING, mixed, VICTIM])
        players[:, 0] = LEARNER
        styles = draw_styles(len(rows), rng).reshape(shape)
        self.players[rows], self.styles[rows] = (
            players.ravel(),
            np.where(line_up == 1, styles[:, :1], styles).ravel(),
        )
        self.packs[tables] = rng.choice(len(self.seating.packs), len(tables), p=self.seating.packs)
        self.tables.memory.occasions[rows] = self.tables.memory.times[rows] = 0


def hands_won(networks: Sequence[Network], seats: int, seating: Seating, seed: int) -> Array:
    """Whether the learner, playing as a bot does, won the first hand at each table."""
    matches = Matches(seats, seating, np.random.default_rng(seed))
    winners = np.full(seating.tables[seats], np.nan)
    while np.isnan(winners).any():
        ended = matches.play(networks, rarest=RAREST_PICK).ended
        first = np.isnan(winners[ended.tables])
        winners[ended.tables[first]] = ended.winners[first]
        matches.go_on(ended)
    return winners == 0
