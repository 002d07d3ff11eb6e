"""Lets Numba compile the bot's own memory, features and policy, so that training runs the very same code.

There, a `Memory` is a record with the same fields.
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from inspect import getmembers, isfunction

import numpy as np
from numba import literal_unroll, njit, types
from numba.extending import overload, overload_attribute, overload_method, register_jitable

from games.bots.mentiroso import duel, features, memory, policy
from games.bots.mentiroso.memory import Memory

#: One row of an array that has named fields.
Record = np.void

_OPTIONS = {"error_model": "numpy", "forceinline": True, "fastmath": {"arcp", "contract", "reassoc"}}
#: For a function that Python calls, and for one that only compiled code calls.
compiled, inner = njit(**_OPTIONS), register_jitable(**_OPTIONS)

MEMORY = np.dtype(
    [(name, np.result_type(blank), np.shape(blank)) for name, blank in asdict(Memory(2)).items()], align=True
)


@overload(features.put, jit_options=_OPTIONS)
def _put(inputs, at, facts):  # Numba wants the same annotations as it is given below
    def one_by_one(inputs, at, facts):
        for fact in literal_unroll(facts):
            inputs[at] = fact
            at += 1
        return at

    return one_by_one


def _register(overloading: Callable[..., Callable[..., object]], function: Callable[..., object]) -> None:
    overloading(types.Record, function.__name__, jit_options=_OPTIONS)(wraps(function)(lambda *_: function))


for _, member in getmembers(Memory):
    if isinstance(member, property):
        _register(overload_attribute, member.fget)
    elif isfunction(member) and not member.__name__.startswith("__"):
        _register(overload_method, member)
for module in (memory, features, policy, duel):
    for _, function in getmembers(module, isfunction):
        if function.__module__ == module.__name__ and function is not features.put:
            inner(function)
