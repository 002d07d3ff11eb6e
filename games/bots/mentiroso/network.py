"""A small neural network, and its file. `benchmarks/mentiroso/train.py` makes the two that are here."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from games.bots.mentiroso.memory import Array

FOLDER = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class Network:
    #: Each layer's matrix and then its biases. All but the last layer are rectified.
    weights: list[Array]

    @classmethod
    def load(cls, file: Path) -> Self:
        with np.load(file) as stored:
            return cls([array.astype(np.float32) for array in stored.values()])

    def save(self, file: Path) -> None:
        np.savez(file, *(array.astype(np.float16) for array in self.weights))

    def __call__(self, inputs: Array) -> Array:
        return self.layers(inputs)[-1]

    def layers(self, inputs: Array) -> list[Array]:
        """The inputs, and what comes out of each layer."""
        layers = [inputs]
        for matrix, biases in zip(self.weights[::2], self.weights[1::2], strict=True):
            if len(layers) > 1:
                np.maximum(layers[-1], 0, out=layers[-1])
            layers.append(layers[-1] @ matrix)
            layers[-1] += biases
        return layers


@cache
def trained(name: str) -> Network:
    return Network.load(FOLDER / f"{name}.npz")


def chance_of(logits: Array) -> Array:
    chance: Array = (1 + np.tanh(logits / 2)) / 2
    return chance
