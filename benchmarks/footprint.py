"""Whether serving pages leaves anything behind. Run `scripts/in-venv dev python -m benchmarks.footprint`."""

import os
import re
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import django
import httpx

from tests.processes import open_files
from tests.running_site import Site

PAGES = ("/", "/rules/escoba/", "/accounts/login/", "/tournaments/", "/leaderboards/", "/healthz")
FIRST, ALL = 200, 5000


class Footprint(NamedTuple):
    files: int
    threads: int
    megabytes: int


#: The worker's pools start a thread, with its connection, the first time that two tasks coincide.
LEEWAY = Footprint(files=8, threads=4, megabytes=8)


def after(requests: int, site: Site) -> Footprint:
    with httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True, timeout=30) as visitor:
        for page in islice(cycle(PAGES), requests):
            visitor.get(page).raise_for_status()
    time.sleep(2)  # Daphne lets go of finished requests once a second
    pid = site.processes["serve"].pid
    status = dict(re.findall(r"(\w+):\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))
    return Footprint(len(open_files(pid)), int(status["Threads"]), int(status["VmRSS"]) // 1024)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder), slot=1) as site:
        early = after(FIRST, site)
        print(f"After {FIRST} requests: {early}", flush=True)
        late = after(ALL - FIRST, site)
        print(f"After {ALL} requests: {late}")
    if any(now > before + leeway for now, before, leeway in zip(late, early, LEEWAY, strict=True)):
        sys.exit("The site has grown.")
