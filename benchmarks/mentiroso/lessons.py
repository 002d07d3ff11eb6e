"""What the player and the judge learn from, and what each is corrected for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from benchmarks.mentiroso.learning import Examples, joined, selected
from benchmarks.mentiroso.matches import Matches, Seating, Turn
from games.bots.mentiroso.appraisal import (
    AFTER_PLAY,
    BEFORE_MOVE,
    IF_LIE,
    IF_TRUTH,
    IS_LIE,
    VERDICTS,
    after_playing,
)
from games.bots.mentiroso.features import features, rank_order
from games.bots.mentiroso.memory import Array
from games.bots.mentiroso.network import Network, chance_of
from games.bots.mentiroso.policy import LIED, RAREST_PICK, WINS, Pick

TURNS_A_ROUND = 32
#: How much of a move's outcome is read from later moves, and not from the odds at the next one.
_TRACE = 0.55
_JUDGES_TRACE = 0.9
#: Proximal policy optimisation's limit on how far a move's chance is pushed in one round.
_CLIP = 0.25
#: How much a mix is worth in each pick, beside the first two's.
_MIXING = (1, 1, 0.3, 0.3, 0.3)
_ADVANTAGE_SCALE = 8


class Playing:
    """Gathers the learner's moves, each with its `outcome`: the chance of the hand, as it looked later."""

    #: What is left of a win for each move that it takes.
    discount = 1.0

    def __init__(self, seating: Seating, seed: Sequence[int]) -> None:
        self.rng = np.random.default_rng(seed)
        self.matches = [Matches(seats, seating, self.rng) for seats in seating.tables]
        #: For each size of table, the moves whose seat has not been heard of since.
        self.waiting: list[list[Examples]] = [[] for _ in self.matches]

    def examples_of(self, matches: Matches, network: Network) -> tuple[Turn, Examples]:
        """Plays a turn. The examples need their `rows`, `odds` and `trace`."""
        raise NotImplementedError

    def gather(self, network: Network) -> Examples:
        return joined([self._gather(*each, network) for each in zip(self.matches, self.waiting, strict=True)])

    def _gather(self, matches: Matches, waiting: list[Examples], network: Network) -> Examples:
        turns, results = [*waiting], [(np.zeros(0, int), np.zeros(0))] * len(waiting)
        for _ in range(TURNS_A_ROUND):
            turn, examples = self.examples_of(matches, network)
            turns.append(examples)
            results.append(matches.results(turn.ended))
            matches.go_on(turn.ended)
        later = np.full(len(matches.players), np.nan, np.float32)
        for examples, (ended, won) in zip(reversed(turns), reversed(results), strict=True):
            later[ended] = won
            rows, odds = examples["rows"], examples["odds"]
            examples["outcome"] = later[rows]
            later[rows] = self.discount * (odds + examples["trace"] * np.nan_to_num(later[rows] - odds))
        examples = joined(turns)
        unknown = np.isnan(examples["outcome"])
        waiting[:] = [selected(examples, unknown)]
        return selected(examples, ~unknown)


class PlayerLesson(Playing):
    """Proximal policy optimisation, with a reward for mixing, which keeps self-play from going in circles."""

    # Or it would learn nothing against a rival that it beats whatever it does.
    discount = 0.996

    def __init__(
        self, seating: Seating, seed: Sequence[int], mixing: tuple[float, float], *victim: Network
    ) -> None:
        """`mixing` is that reward at the start and at the end."""
        super().__init__(seating, seed)
        self.mixing, self.victim = mixing, victim

    def examples_of(self, matches: Matches, network: Network) -> tuple[Turn, Examples]:
        turn = matches.play([network, *self.victim])
        own = turn.learning
        picks = [Pick(*(part[own] for part in pick)) for pick in turn.moves.picks]
        return turn, {
            "rows": turn.rows[own],
            "odds": chance_of(turn.outputs[:, WINS]),
            "trace": np.full(len(own), _TRACE, np.float32),
            "inputs": turn.inputs,
            "answering": turn.memory.plays[own] > 0,
            "lied": turn.lied[own],
            "chose": ~turn.guarded[own],
            "chance": _chance_of_move(picks, [pick.chances(turn.outputs) for pick in picks]),
            **columns_of(picks),
        }

    def slopes(self, outputs: Array, examples: Examples, progress: float) -> Array:
        picks = picks_in(examples)
        chances = [pick.chances(outputs) for pick in picks]
        advantage = _ADVANTAGE_SCALE * (examples["outcome"] - examples["odds"])
        ratio = _chance_of_move(picks, chances) / examples["chance"]
        push = advantage * ratio.clip(max=3) * (np.sign(advantage) * (ratio - 1) < _CLIP)
        slopes = towards(picks, chances, push, float(np.interp(progress, (0, 1), self.mixing)), outputs)
        slopes[~examples["chose"]] = 0
        slopes[:, WINS] = 3 * (chance_of(outputs[:, WINS]) - examples["outcome"])
        slopes[:, LIED] = 0.3 * (chance_of(outputs[:, LIED]) - examples["lied"]) * examples["answering"]
        return slopes


class JudgeLesson(Playing):
    """Watches the player, which often strays into its seat's style, so that poor moves get a price too."""

    def __init__(self, seating: Seating, seed: Sequence[int], player: Network) -> None:
        super().__init__(seating, seed)
        self.player = player

    def examples_of(self, matches: Matches, network: Network) -> tuple[Turn, Examples]:
        # Half of the tables are for the odds of a lie as anybody meets them, and half for the player's hands.
        tables = matches.tables.all
        straying = self.rng.random(len(tables)) < np.where(tables % 2, 0.9, 0.1)
        turn = matches.play([self.player], straying=straying, rarest=RAREST_PICK)
        own = turn.learning
        memory, claim, cards = turn.memory[own], turn.moves.claim[own], turn.moves.cards[own]
        inputs = features(memory, rank_order(memory))
        return turn, {
            "rows": turn.rows[own],
            "odds": chance_of(network(inputs)[:, BEFORE_MOVE]),
            "trace": (_JUDGES_TRACE * ~straying[own]).astype(np.float32),
            "inputs": inputs,
            "answering": memory.plays > 0,
            "after": after_playing(memory, claim, cards),
            "challenged": ~cards.any(axis=1),
            "lied": turn.lied[own],
        }

    def gather(self, network: Network) -> Examples:
        moves = super().gather(network)
        challenged, lied, outcome = moves["challenged"], moves["lied"], moves["outcome"]
        before, after = np.full((2, len(outcome), len(VERDICTS)), np.nan, np.float32)
        after[:, AFTER_PLAY] = outcome
        for verdict, known, truth in (
            (BEFORE_MOVE, moves["trace"] > 0, outcome),
            (IF_LIE, challenged & lied, outcome),
            (IF_TRUTH, challenged & ~lied, outcome),
            (IS_LIE, moves["answering"], lied),
        ):
            before[known, verdict] = truth[known]
        return {
            "inputs": np.concatenate([moves["inputs"], moves["after"][~challenged]]),
            "wanted": np.concatenate([before, after[~challenged]]),
        }

    def slopes(self, outputs: Array, examples: Examples, progress: float) -> Array:
        slopes = np.nan_to_num(chance_of(outputs) - examples["wanted"])
        slopes[:, IS_LIE] /= 3  # its examples are much the noisiest
        return slopes


@dataclass(frozen=True, slots=True)
class Imitation:
    """Learns to make the picks of these examples."""

    examples: Examples

    def gather(self, network: Network) -> Examples:
        return self.examples

    def slopes(self, outputs: Array, examples: Examples, progress: float) -> Array:
        picks = picks_in(examples)
        return towards(picks, [pick.chances(outputs) for pick in picks], np.ones(len(outputs)), 0, outputs)


def columns_of(picks: Sequence[Pick]) -> Examples:
    return {f"{name}{at}": part for at, pick in enumerate(picks) for name, part in pick._asdict().items()}


def picks_in(examples: Examples) -> list[Pick]:
    return [Pick(*(examples[f"{name}{at}"] for name in Pick._fields)) for at in range(len(_MIXING))]


def towards(
    picks: Sequence[Pick], chances: Sequence[Array], push: Array, mixing: float, outputs: Array
) -> Array:
    """Slopes that make each row's move likelier by its `push`, and each pick more even by `mixing`."""
    slopes = np.zeros_like(outputs)
    for pick, chance, share in zip(picks, chances, _MIXING, strict=True):
        rows = np.flatnonzero(chance.max(axis=1) < 1)
        chance, start = chance[rows], pick.start[rows]
        surprise = np.log(chance + 1e-12)
        slope = chance * (
            push[rows, None] + mixing * share * (surprise - (chance * surprise).sum(1, keepdims=True))
        )
        slope[np.arange(len(rows)), pick.taken[rows]] -= push[rows]
        slopes[rows[:, None], start[:, None] + np.arange(chance.shape[1])] += slope
    return slopes


def _chance_of_move(picks: Sequence[Pick], chances: Sequence[Array]) -> Array:
    rows = np.arange(len(chances[0]))
    return np.prod([chance[rows, pick.taken] for pick, chance in zip(picks, chances, strict=True)], axis=0)
