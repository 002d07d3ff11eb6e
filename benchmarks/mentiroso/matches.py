"""Endless matches at many tables: who sits where, their moves, and how each move turned out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from benchmarks.mentiroso.compiled import Record, compiled, inner
from benchmarks.mentiroso.sparring import STYLE, draw_styles, move_in_style
from benchmarks.mentiroso.tables import GOES_ON, PACKS, STALLED, TABLE, deal, move, shuffled
from games.bots.mentiroso.duel import guarded_move, is_duel, is_guarded
from games.bots.mentiroso.features import INPUTS, rank_order, write_features
from games.bots.mentiroso.memory import JOKER, KINDS, MAX_SEATS, Array, Memory
from games.bots.mentiroso.network import Network
from games.bots.mentiroso.policy import OUTPUTS, PICKS, RAREST_PICK, choose

# Who plays a seat. The learner always has the first.
LEARNER, SPARRING, VICTIM = range(3)
# Who it meets: itself, one style in every seat, any mix of the two, or a victim.
ITSELF, ONE_STYLE, A_MIX, A_VICTIM = range(4)
_STYLES = 200_000
#: In hands, for a style that the learner can't get past.
_LONGEST_STAY = 60
_NO_INPUTS = np.empty((0, INPUTS), np.float32)


@dataclass(frozen=True, slots=True, kw_only=True)
class Seating:
    #: How many tables there are of each size.
    tables: dict[int, int]
    #: The share of the tables that has each kind of company.
    company: dict[int, float]
    #: The share that has each of `PACKS`.
    packs: Sequence[float] = (0.76, 0.08, 0.1, 0.06)
    #: The chance that a match goes on for another hand, with its players' habits remembered.
    goes_on: float = 0.3
    #: `ONE_STYLE` keeps its seats until the learner has averaged so many fair shares against it.
    pass_mark: float = 0
    #: Who plays as `expert` does at two seats. With jokers, only a victim's endings are solved: it is slow.
    guarded: int = LEARNER


#: A network's move, with what it knew and what came of it.
TURN = np.dtype(
    [
        *((name, int) for name in ("seat", "player", "claim", "winner")),
        *((name, bool) for name in ("answering", "lied", "saves_jokers", "guarded")),
        ("order", int, JOKER),
        ("cards", np.int16, KINDS),
        ("picks", np.int32, PICKS),
    ],
    align=True,
)
# A table keeps its company and its pack, or those with the longest hands would take over.
_MATCH = np.dtype(
    [
        *((name, int) for name in ("seats", "company", "pack", "guarded", "hands", "won")),
        *((name, float) for name in ("goes_on", "pass_mark")),
        ("players", int, MAX_SEATS),
        ("styles", STYLE, MAX_SEATS),
        ("table", TABLE),
    ],
    align=True,
)


class Played(NamedTuple):
    """By table. A turn's `winner` is the hand's, if that ended before a network's next turn."""

    turns: Array
    inputs: Array
    outputs: Array


class Matches:
    """At every table, it is a network's turn."""

    def __init__(self, seating: Seating, rng: np.random.Generator) -> None:
        count = sum(seating.tables.values())
        self.rng, self.styles, self.all = rng, draw_styles(_STYLES, rng), np.zeros(count, _MATCH)
        self.all["seats"] = np.repeat(list(seating.tables), list(seating.tables.values()))
        self.all["company"] = rng.choice(list(seating.company), count, p=list(seating.company.values()))
        self.all["pack"] = rng.choice(len(seating.packs), count, p=seating.packs)
        self.all["goes_on"], self.all["guarded"] = seating.goes_on, seating.guarded
        self.all["pass_mark"] = seating.pass_mark * (self.all["company"] == ONE_STYLE)
        self.turns = np.zeros(count, TURN)
        self._move(np.zeros((count, OUTPUTS), np.float32), 0, np.zeros(count, bool), _NO_INPUTS)

    def play(
        self,
        networks: Sequence[Network],
        *,
        rarest: float = 0,
        straying: Array | None = None,
        after: Array = _NO_INPUTS,
    ) -> Played:
        """The networks are the learner's and a victim's. At `straying` tables the seat's style moves instead.

        `after` is filled with each mover's inputs, just after its move.
        """
        turns, inputs = self.turns, self.inputs
        straying = np.zeros(len(turns), bool) if straying is None else straying
        outputs = networks[0](inputs)
        for victim in networks[1:]:
            its = turns["player"] == VICTIM
            outputs[its] = victim(inputs[its])
        guarded = np.flatnonzero(turns["guarded"] & ~straying)
        memories = self.all["table"]["memories"][guarded, turns["seat"][guarded]].tolist()
        if moves := [guarded_move(Memory(*memory), self.rng) for memory in memories]:
            turns["claim"][guarded], turns["cards"][guarded] = zip(*moves, strict=True)
        self._move(outputs, rarest, straying, after)
        return Played(turns, inputs, outputs)

    def _move(self, outputs: Array, rarest: float, straying: Array, after: Array) -> None:
        turns, self.turns = self.turns, np.zeros(len(self.all), TURN)
        self.inputs = np.empty((len(turns), INPUTS), np.float32)
        made = (turns, outputs, float(rarest), straying, after)
        _move_at_every_table(self.all, self.styles, self.rng, *made, self.turns, self.inputs)


def hands_won(networks: Sequence[Network], seating: Seating, seed: int) -> Array:
    """Whether the learner, playing as a bot does, won the first hand at each table."""
    matches = Matches(seating, np.random.default_rng(seed))
    winners = np.full(len(matches.all), GOES_ON)
    while (undecided := winners == GOES_ON).any():
        winners[undecided] = matches.play(networks, rarest=RAREST_PICK).turns["winner"][undecided]
    return winners == 0


@compiled
def _move_at_every_table(
    matches: Array,
    styles: Array,
    rng: np.random.Generator,
    turns: Array,
    outputs: Array,
    rarest: float,
    straying: Array,
    after: Array,
    next_turns: Array,
    next_inputs: Array,
) -> None:
    """Makes the network's move, and plays on until its next turn, in a new hand if need be."""
    for at in range(len(matches)):
        match, table, turn, winner = matches[at], matches[at].table, turns[at], STALLED
        if table.seats:
            memory = table.memories[turn.seat]
            if straying[at]:
                turn.claim, turn.cards[:] = move_in_style(match.styles[turn.seat], memory, rng)
            elif not turn.guarded:
                least = RAREST_PICK if turn.player == VICTIM else rarest
                turn.claim, turn.cards[:] = choose(
                    outputs[at], memory, turn.order, rng, least, turn.saves_jokers, turn.picks
                )
            winner = move(table, turn.claim, turn.cards[:])
            if len(after):
                write_features(memory, rank_order(memory), after[at])
        turn.winner = winner
        while winner != GOES_ON or match.players[table.turn] == SPARRING:
            if winner == GOES_ON:
                winner = move(
                    table, *move_in_style(match.styles[table.turn], table.memories[table.turn], rng)
                )
                turn.winner = winner if turn.winner == GOES_ON else turn.winner
            else:
                match.hands, match.won = match.hands + 1, match.won + (winner == 0)
                if not table.seats or rng.random() >= match.goes_on:
                    _begin_match(match, styles, rng)
                leader, winner = int(rng.random() * match.seats), GOES_ON
                deal(table, shuffled(PACKS[match.pack], match.seats, leader, rng), leader)
        _begin_turn(match, next_turns[at], next_inputs[at])


@inner
def _begin_match(match: Record, styles: Array, rng: np.random.Generator) -> None:
    has_passed = match.seats * match.won >= match.pass_mark * match.hands
    if not match.table.seats or has_passed or match.hands >= _LONGEST_STAY:
        _seat(match, styles, rng)
    for seat in range(match.seats):
        match.table.memories[seat].occasions[:] = match.table.memories[seat].times[:] = 0


@inner
def _seat(match: Record, styles: Array, rng: np.random.Generator) -> None:
    match.hands = match.won = 0
    for seat in range(match.seats):
        if not seat or match.company == ITSELF or (match.company == A_MIX and rng.random() < 1 / 3):
            match.players[seat] = LEARNER
        else:
            match.players[seat] = VICTIM if match.company == A_VICTIM else SPARRING
        is_alike = seat and match.company == ONE_STYLE
        match.styles[seat] = match.styles[0] if is_alike else styles[int(rng.random() * len(styles))]
        memory = match.table.memories[seat]
        memory.attentive = match.players[seat] != SPARRING or match.styles[seat].too_likely > 0


@inner
def _begin_turn(match: Record, turn: Record, inputs: Array) -> None:
    seat, memory = match.table.turn, match.table.memories[match.table.turn]
    turn.seat, turn.player, turn.answering, turn.lied = (
        seat,
        match.players[seat],
        memory.plays,
        match.table.lied,
    )
    turn.saves_jokers = turn.player == match.guarded and is_duel(memory)
    turn.guarded = (
        turn.saves_jokers and (turn.player == VICTIM or not memory.in_play[JOKER]) and is_guarded(memory)
    )
    turn.order[:] = order = rank_order(memory)
    write_features(memory, order, inputs)
