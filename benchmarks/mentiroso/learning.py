"""Gradient descent for a `Network`, on lessons that run in processes of their own."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from itertools import pairwise
from typing import Protocol

import numpy as np
from tqdm import trange

from common.worker_process import WorkerProcess
from games.bots.mentiroso.memory import Array
from games.bots.mentiroso.network import Network

#: Examples by column.
Examples = dict[str, Array]

_MAX_GRADIENT = 1
_WARM_UP = 10


class Lesson(Protocol):
    def gather(self, network: Network) -> Iterable[Examples]:
        """Fresh ones, with their `inputs`, in a batch for each step."""

    def slopes(self, outputs: Array, examples: Examples, progress: float) -> Array:
        """How the loss grows with each output. `progress` goes from 0 to 1."""


def new_network(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    weights = []
    for inputs, outputs in pairwise(sizes):
        weights += [rng.normal(0, (2 / inputs) ** 0.5, (inputs, outputs)), np.zeros(outputs)]
    weights[-2] /= 100
    return Network([array.astype(np.float32) for array in weights])


def joined(parts: Sequence[Examples]) -> Examples:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def selected(examples: Examples, rows: Array) -> Examples:
    return {name: column[rows] for name, column in examples.items()}


def learn(network: Network, lessons: Sequence[Lesson], *, rounds: int, rate: float) -> Network:
    """In a round, a `Pupil` of each lesson improves the network. The next goes on from their mean.

    Nothing depends on timing, so a seed gives the same weights on one machine.
    """
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(WorkerProcess())) for _ in lessons]
        for worker, lesson in zip(workers, lessons, strict=True):
            worker.send(_take_in, Pupil(lesson, network))
            worker.receive()
        for number in trange(rounds, unit="round", mininterval=10):
            pace = rate * min((number + 1) / _WARM_UP, 1) * (1 - number / rounds)
            for worker in workers:
                worker.send(_study, network, pace, number / rounds)
            learnt = [worker.receive().weights for worker in workers]
            network = Network([np.mean(arrays, axis=0) for arrays in zip(*learnt, strict=True)])
    return network


class Pupil:
    """Gathers examples, and takes a step of Adam for each batch."""

    def __init__(self, lesson: Lesson, network: Network) -> None:
        self.lesson, self.taken = lesson, 0
        self.means, self.squares = ([np.zeros_like(array) for array in network.weights] for _ in range(2))

    def study(self, network: Network, pace: float, progress: float) -> None:
        for batch in self.lesson.gather(network):
            self._descend(network, self._gradient(network, batch, progress), pace)

    def _gradient(self, network: Network, examples: Examples, progress: float) -> list[Array]:
        *layers, outputs = network.layers(examples["inputs"])
        slopes = self.lesson.slopes(outputs, examples, progress) / len(outputs)
        slopes[abs(slopes) < 1e-15] = 0
        gradient: list[Array] = []
        for depth in reversed(range(len(layers))):
            gradient = [layers[depth].T @ slopes, slopes.sum(axis=0), *gradient]
            if depth:
                slopes = slopes @ network.weights[2 * depth].T
                slopes *= layers[depth] > 0
        return gradient

    def _descend(self, network: Network, gradient: list[Array], pace: float) -> None:
        self.taken += 1
        scale = min(1, _MAX_GRADIENT / sum(float(np.vdot(part, part)) for part in gradient) ** 0.5)
        unbiased = (1 - 0.999**self.taken) ** 0.5
        for array, part, mean, square in zip(
            network.weights, gradient, self.means, self.squares, strict=True
        ):
            mean += 0.1 * (scale * part - mean)
            square += 0.001 * ((scale * part) ** 2 + 1e-20 - square)
            array -= pace * unbiased * mean / (np.sqrt(square) + 1e-7)
            mean[abs(mean) < 1e-20] = 0  # sums with numbers too near to 0 are slow


# The rest runs in the workers.

_pupils: list[Pupil] = []


def _take_in(pupil: Pupil) -> None:
    _pupils.append(pupil)


def _study(network: Network, pace: float, progress: float) -> Network:
    _pupils[0].study(network, pace, progress)
    return network
