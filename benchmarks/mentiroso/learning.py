"""Gradient descent for a `Network`, on lessons that run in processes of their own."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from common.worker_process import WorkerProcess
from games.bots.mentiroso.memory import Array
from games.bots.mentiroso.network import Network

#: Examples by column.
Examples = dict[str, Array]

_MAX_GRADIENT = 1
_WARM_UP = 3


class Lesson(Protocol):
    def gather(self, network: Network) -> Examples:
        """Fresh ones, with their `inputs`."""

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


def learn(
    network: Network, lessons: Sequence[Lesson], *, rounds: int, steps: int, rate: float, passes: int = 1
) -> Iterator[Network]:
    """Adam, with a rate that falls to nothing. A round gathers examples, and a pass takes them in `steps`.

    It yields after every round. Nothing depends on timing, so a seed gives the same weights on one machine.
    """
    network = Network([array.copy() for array in network.weights])
    means, squares = ([np.zeros_like(array) for array in network.weights] for _ in range(2))
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(WorkerProcess())) for _ in lessons]
        for worker, lesson in zip(workers, lessons, strict=True):
            worker.send(_take_up, lesson)
            worker.receive()
        for number in range(rounds):
            _ask(workers, _gather, network)
            pace = rate * min((number + 1) / _WARM_UP, 1) * (1 - number / rounds)
            for step in range(passes * steps):
                answers = _ask(workers, _gradient, network, step % steps, steps, number / rounds)
                gradient = [sum(parts) / len(parts) for parts in zip(*answers, strict=True)]
                scale = min(1, _MAX_GRADIENT / sum(float(np.vdot(part, part)) for part in gradient) ** 0.5)
                unbiased = (1 - 0.999 ** (number * passes * steps + step + 1)) ** 0.5
                for array, part, mean, square in zip(network.weights, gradient, means, squares, strict=True):
                    mean += 0.1 * (scale * part - mean)
                    square += 0.001 * ((scale * part) ** 2 + 1e-20 - square)
                    array -= pace * unbiased * mean / (np.sqrt(square) + 1e-7)
                    mean[abs(mean) < 1e-20] = 0  # sums with numbers too near to 0 are slow
            yield network


def _ask(workers: Sequence[WorkerProcess], function: Callable[..., object], *args: object) -> list[Any]:
    for worker in workers:
        worker.send(function, *args)
    return [worker.receive() for worker in workers]


# The rest runs in the workers.

_held: dict[str, Any] = {}


def _take_up(lesson: Lesson) -> None:
    _held["lesson"] = lesson


def _gather(network: Network) -> None:
    _held["examples"] = _held["lesson"].gather(network)


def _gradient(network: Network, step: int, steps: int, progress: float) -> list[Array]:
    examples = selected(_held["examples"], np.arange(step, len(_held["examples"]["inputs"]), steps))
    *layers, outputs = network.layers(examples["inputs"])
    slopes = _held["lesson"].slopes(outputs, examples, progress) / len(outputs)
    slopes[abs(slopes) < 1e-15] = 0
    gradient: list[Array] = []
    for depth in reversed(range(len(layers))):
        gradient = [layers[depth].T @ slopes, slopes.sum(axis=0), *gradient]
        if depth:
            slopes = slopes @ network.weights[2 * depth].T
            slopes *= layers[depth] > 0
    return gradient
