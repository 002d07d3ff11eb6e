"""How long `tapete simulate` takes, start-up included. Run `python -m benchmarks.simulate`."""

import os
import subprocess
import sys
import time
from pathlib import Path

from common.cores import cores

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
RUNS = [("escoba", "random,random"), ("escoba", "casual,random"), ("mentiroso", "casual,random")]


def measure(game: str, bots: str, jobs: int) -> None:
    command = ["simulate", game, "--bots", bots, "--matches", "1000", "--seed", "1", "--jobs", str(jobs)]
    print("tapete", *command, flush=True)
    before, started = os.times(), time.perf_counter()
    subprocess.run([sys.executable, MANAGE, *command, "--verbosity", "0"], check=True)
    after, elapsed = os.times(), time.perf_counter() - started
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"{cpu:.1f} s of CPU, {elapsed:.1f} s elapsed\n")


if __name__ == "__main__":
    for run in RUNS:
        for jobs in sorted({1, cores()}):
            measure(*run, jobs)
