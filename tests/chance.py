"""Makes this process's luck repeatable. A running site keeps its own."""

import random
from contextlib import contextmanager
from unittest.mock import patch

_seed = random.Random.seed


@contextmanager
def drawn_from(urandom):
    """Ids, keys and deals, and the choices of bots, follow from these bytes instead of the system's."""

    def seed(rng, a=None, version=2):
        _seed(rng, urandom(16) if a is None else a, version)

    with patch.object(random, "_urandom", urandom), patch.object(random.Random, "seed", seed):
        yield
