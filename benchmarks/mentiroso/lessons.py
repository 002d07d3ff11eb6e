"""What the player and the judge learn from, and what each is corrected for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log

import numpy as np

from benchmarks.mentiroso.compiled import compiled
from benchmarks.mentiroso.learning import Examples, selected
from benchmarks.mentiroso.matches import LEARNER, Matches, Seating
from benchmarks.mentiroso.tables import GOES_ON
from games.bots.mentiroso.appraisal import AFTER_PLAY, BEFORE_MOVE, IF_LIE, IF_TRUTH, IS_LIE, VERDICTS
from games.bots.mentiroso.memory import MAX_SEATS, Array
from games.bots.mentiroso.network import Network, chance_of
from games.bots.mentiroso.policy import LIED, RAREST_PICK, WINS, chances_in

TURNS_A_ROUND = 16
#: The last turns of a round wait for the next, since too little is known of how they turned out.
_WAITING = 6
#: How much of a move's outcome is read from later moves, and not from the odds at the next one.
_TRACE = 0.35
_JUDGES_TRACE = 0.9
#: Proximal policy optimisation's limit on how far a move's chance is pushed in one round.
_CLIP = 0.25
#: How much a mix is worth in each pick, beside the first two's.
_MIXING = (1.0, 1.0, 0.3, 0.3, 0.3)
_ADVANTAGE_SCALE = 8
_SURPRISE, _LEAST_STUDIED = 0.06, 0.3


class Playing:
    """Gathers the learner's moves, each with its `outcome`: the chance of the hand, as it looked later."""

    #: What is left of a win for each move that it takes.
    discount = 1.0
    #: How many times it studies each turn.
    passes = 1

    def __init__(self, seating: Seating, seed: Sequence[int]) -> None:
        self.seating, self.rng = seating, np.random.default_rng(seed)
        self.waiting: list[Examples] = []

    @cached_property
    def matches(self) -> Matches:
        """They begin in the worker."""
        return Matches(self.seating, self.rng)

    def play(self, network: Network) -> Examples:
        """One for each table, with its `turns`, `odds` and `trace`."""
        raise NotImplementedError

    def batch_of(self, moves: Examples, known: Array) -> Examples:
        """Of the `known` moves, which are the learner's own and have an outcome."""
        raise NotImplementedError

    def gather(self, network: Network) -> Iterator[Examples]:
        played = self.waiting + [
            self.play(network) for _ in range(TURNS_A_ROUND + _WAITING - len(self.waiting))
        ]
        later = np.full((len(self.matches.all), MAX_SEATS), np.nan, np.float32)
        for moves in reversed(played):
            winners, odds = moves["turns"]["winner"], moves["odds"]
            later[winners != GOES_ON] = winners[winners != GOES_ON, None] == np.arange(MAX_SEATS)
            movers = np.arange(len(later)), moves["turns"]["seat"]
            moves["outcome"] = later[movers]
            later[movers] = self.discount * (odds + moves["trace"] * np.nan_to_num(later[movers] - odds))
        self.waiting = played[TURNS_A_ROUND:]
        for moves in self.passes * played[:TURNS_A_ROUND]:
            yield self.batch_of(moves, (moves["turns"]["player"] == LEARNER) & ~np.isnan(moves["outcome"]))


class PlayerLesson(Playing):
    """Proximal policy optimisation, with a reward for mixing, which keeps self-play from going in circles."""

    # Or it would learn nothing against a rival that it beats whatever it does.
    discount = 0.996
    passes = 2

    def __init__(
        self, seating: Seating, seed: Sequence[int], mixing: tuple[float, float], *victim: Network
    ) -> None:
        """`mixing` is that reward at the start and at the end."""
        super().__init__(seating, seed)
        self.mixing, self.victim = mixing, victim

    def play(self, network: Network) -> Examples:
        turns, inputs, outputs = self.matches.play([network, *self.victim])
        return {
            "turns": turns,
            "odds": chance_of(outputs[:, WINS]),
            "trace": np.full(len(turns), _TRACE, np.float32),
            "inputs": inputs,
            "picks": turns["picks"],
            "chance": _chances_of(outputs, turns["picks"].copy()),
        }

    def batch_of(self, moves: Examples, known: Array) -> Examples:
        """A move that turned out as expected teaches little, so a few such stand for the rest."""
        studied = np.clip(abs(moves["outcome"] - moves["odds"]) / _SURPRISE, _LEAST_STUDIED, 1)
        rows = np.flatnonzero(known & (self.rng.random(len(known)) < studied))
        return selected(moves | {"weight": studied[rows].size / known.sum() / studied}, rows)

    def slopes(self, outputs: Array, examples: Examples, progress: float) -> Array:
        turns, outcome = examples["turns"], examples["outcome"]
        advantage = _ADVANTAGE_SCALE * (outcome - examples["odds"])
        mixing = float(np.interp(progress, (0, 1), self.mixing))
        ratio = _chances_of(outputs, examples["picks"]) / examples["chance"]
        push = advantage * ratio.clip(max=3) * (np.sign(advantage) * (ratio - 1) < _CLIP)
        slopes = _towards(outputs, examples["picks"], push, mixing)
        slopes[:, WINS] = 3 * (chance_of(outputs[:, WINS]) - outcome)
        slopes[:, LIED] = 0.3 * (chance_of(outputs[:, LIED]) - turns["lied"]) * turns["answering"]
        slopes *= examples["weight"][:, None]
        return slopes


class JudgeLesson(Playing):
    """Watches the player, which often strays into its seat's style, so that poor moves get a price too."""

    def __init__(self, seating: Seating, seed: Sequence[int], player: Network) -> None:
        super().__init__(seating, seed)
        self.player = player

    def play(self, network: Network) -> Examples:
        # Half of the tables are for the odds of a lie as anybody meets them, and half for the player's hands.
        tables, after = np.arange(len(self.matches.all)), np.empty_like(self.matches.inputs)
        straying = self.rng.random(len(tables)) < np.where(tables % 2, 0.9, 0.1)
        turns, inputs, _ = self.matches.play(
            [self.player], rarest=RAREST_PICK, straying=straying, after=after
        )
        return {
            "turns": turns,
            "odds": chance_of(network(inputs)[:, BEFORE_MOVE]),
            "trace": (_JUDGES_TRACE * ~straying).astype(np.float32),
            "inputs": inputs,
            "after": after,
        }

    def batch_of(self, moves: Examples, known: Array) -> Examples:
        turns, outcome = moves["turns"], moves["outcome"]
        challenged, lied = ~turns["cards"].any(axis=1), turns["lied"]
        before, after = np.full((2, len(outcome), len(VERDICTS)), np.nan, np.float32)
        after[:, AFTER_PLAY] = outcome
        for verdict, arose, truth in (
            (BEFORE_MOVE, moves["trace"] > 0, outcome),
            (IF_LIE, challenged & lied, outcome),
            (IF_TRUTH, challenged & ~lied, outcome),
            (IS_LIE, turns["answering"], lied),
        ):
            before[arose, verdict] = truth[arose]
        return {
            "inputs": np.concatenate([moves["inputs"][known], moves["after"][known & ~challenged]]),
            "wanted": np.concatenate([before[known], after[known & ~challenged]]),
        }

    def slopes(self, outputs: Array, examples: Examples, progress: float) -> Array:
        slopes = np.nan_to_num(chance_of(outputs) - examples["wanted"])
        slopes[:, IS_LIE] /= 3  # its examples are much the noisiest
        return slopes


@dataclass(frozen=True, slots=True)
class Imitation:
    """Learns to make the `picks` of these examples."""

    batches: Sequence[Examples]

    def gather(self, network: Network) -> Sequence[Examples]:
        return self.batches

    def slopes(self, outputs: Array, examples: Examples, progress: float) -> Array:
        return _towards(outputs, examples["picks"], np.ones(len(outputs)), 0.0)


@compiled
def _chances_of(outputs: Array, picks: Array) -> Array:
    """Of each row's move."""
    chances = np.ones(len(outputs))
    for row in range(len(outputs)):
        for start, allowed, picked in picks[row]:
            if allowed:
                chances[row] *= chances_in(outputs[row], start, allowed)[picked]
    return chances


@compiled
def _towards(outputs: Array, picks: Array, pushes: Array, mixing: float) -> Array:
    """Slopes that make each row's move likelier by its push, and each pick more even by `mixing`."""
    slopes = np.zeros_like(outputs)
    for row, push in enumerate(pushes):
        for at, (start, allowed, picked) in enumerate(picks[row]):
            if allowed:
                chances, entropy = chances_in(outputs[row], start, allowed), 0.0
                for each in chances:
                    entropy -= each * log(each) if each else 0
                for choice, each in enumerate(chances):
                    if each:
                        slopes[row, start + choice] += each * (
                            push + mixing * _MIXING[at] * (log(each) + entropy)
                        )
                slopes[row, start + picked] -= push
    return slopes
