"""How long each fuzz test runs: briefly and always on the same inputs, unless TAPETE_FUZZ multiplies it."""

import os

from hypothesis import HealthCheck, settings

TIMES = int(os.environ.get("TAPETE_FUZZ", "0"))


def tries(count):
    return settings(
        max_examples=count * (TIMES or 1),
        derandomize=not TIMES,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
