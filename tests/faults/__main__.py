"""One run of the fault suite. It is a program, because Django must start with this run's own services."""

import argparse
import asyncio
import os
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from tests.faults.cluster import SITE, Cluster
from tests.faults.schedule import KINDS, schedule


def main():
    parser = argparse.ArgumentParser(prog="scripts/faults")
    parser.add_argument("seed", type=int)
    parser.add_argument("--longer", type=float, default=0, help="seconds to add to every outage")
    parser.add_argument("--only", nargs="+", choices=KINDS, default=KINDS, help="leave the other faults out")
    arguments = parser.parse_args()
    faults = schedule(arguments.seed, longer=arguments.longer)
    faults = [fault for fault in faults if fault.kind in arguments.only]
    started = time.monotonic()

    def say(text):
        print(f"{time.monotonic() - started:6.1f}  {text}", flush=True)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Under /tmp, because the postgres user may not be able to enter root's TMPDIR.
    with tempfile.TemporaryDirectory(prefix="tapete-faults.", dir="/tmp") as folder:
        cluster = Cluster(Path(folder))
        try:
            say(f"Seed {arguments.seed} passed: {run(cluster, faults, say)}")
        except (Exception, KeyboardInterrupt):
            print(cluster.tails(), flush=True)
            traceback.print_exc()
            sys.exit(f"Seed {arguments.seed} FAILED. Its schedule: {'; '.join(map(str, faults))}")
        finally:
            cluster.close()


def run(cluster, faults, say):
    for name in [name for name in os.environ if name.startswith(("TAPETE_", "DJANGO_", "EMAIL_"))]:
        del os.environ[name]
    os.environ.update(cluster.variables)
    cluster.start_services()
    # The checks must fail at once while the database is down, and a pool would wait for it.
    del settings.DATABASES["default"]["OPTIONS"]["pool"]
    django.setup()
    from tests.faults import ordeal, verdict

    call_command("migrate", verbosity=0)
    connection.close()
    cluster.start(*SITE)
    trial = ordeal.Ordeal(cluster, say)
    asyncio.run(trial.run(faults))
    cluster.kill(*SITE)
    return verdict.check(list(trial.club.clients.values()))


main()
