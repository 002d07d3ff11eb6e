"""Put a throwaway site under load, and exit 1 if it misses a target. docs/figures.md has the methods.

Any error or lost move also exits with 1. The generator prints its own lag.
"""

import argparse
import asyncio
import os
import resource
import signal
import sys
from importlib import import_module

import django

SCENARIOS = [
    "crowd",
    "idle",
    "page_cost",
    "overload",
    "bots",
    "throughput",
    "tables",
    "outage",
    "spectators",
    "late",
]


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # it queries only between measurements
    django.setup()

    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="SCENARIO")
    for name in SCENARIOS:
        scenario = import_module(f"benchmarks.load.scenarios.{name}")
        command = commands.add_parser(
            name,
            help=str(scenario.__doc__).partition("\n")[0],
            description=scenario.__doc__,
            formatter_class=argparse.ArgumentDefaultsHelpFormatter,
        )
        scenario.add_arguments(command)
        command.set_defaults(run=scenario.run)
    options = parser.parse_args()

    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    sys.stdout.reconfigure(line_buffering=True)
    misses = asyncio.run(options.run(options))
    print(f"The load average is {os.getloadavg()[0]:.1f}, on {len(os.sched_getaffinity(0))} cores.")
    if misses:
        sys.exit("\n".join(f"MISSED: {miss}" for miss in misses))


main()
