"""The embedded site, whose disk fills up in the middle of a match and later has room again."""

import resource
import sqlite3
import time
from contextlib import closing, contextmanager, suppress

import pytest
from django.db import connection

from games.matches.models import Move
from tests.clients import Program, start, whose_turn
from tests.processes import run
from tests.running_site import DATABASE_URL, REDIS_URL, Site, http, switch_database, wait_until

pytestmark = pytest.mark.skipif(bool(DATABASE_URL or REDIS_URL), reason="it is the embedded site's disk")

TURN = 10
MAX_LOG = 30_000


@pytest.fixture
def folder(tmp_path):
    """A small file system of its own, where we may mount one."""
    folder = tmp_path / "disk"
    folder.mkdir()
    run(["mount", "-t", "tmpfs", "-o", "size=48m", "tapete", folder], check=False)
    yield folder
    if folder.is_mount():
        run(["umount", "--lazy", folder])


@pytest.fixture
def site(folder, django_db_blocker):
    site, own = Site(folder, slot=0), connection.settings_dict["NAME"]
    site.log_file = folder.parent / "site.log"
    with site, django_db_blocker.unblock():
        switch_database(site.database)
        yield site
        switch_database(own)


@contextmanager
def full_disk(site):
    if site.folder.is_mount():
        with closing(sqlite3.connect(site.database, timeout=20)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or it would use its old pages for a while
        with suppress(OSError):
            (site.folder / "filler").write_bytes(bytes(48 * 2**20))
        yield
        (site.folder / "filler").unlink()
    else:
        pid = site.processes["serve"].pid
        before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (2 * MAX_LOG, before[1]))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


def down(site):
    return http.get(f"{site.url}/healthz", timeout=3).json()["down"]


def test_a_full_disk_is_named_and_costs_nobody_a_move_or_time(site, make_user):
    ana, luis = Program(site, make_user()), Program(site, make_user())
    match_id = ana.create(clock={"turn": TURN, "reserve": 0})
    luis.join(match_id)
    with ana.connect(match_id) as first, luis.connect(match_id) as second:
        start(first, second)
        acknowledged = whose_turn(first, second).move()["version"]
        mover = whose_turn(first, second)
        with full_disk(site):
            turn_ends_at = time.monotonic() + TURN
            wait_until(lambda: down(site) == ["disk"], seconds=3)
            # The last page of a file may still have room for a write or two.
            wait_until(lambda: "No web heartbeat" in site.log)
            mover.send(type="move", version=acknowledged, move=mover.sensible_move())
            last_heard, code = mover.last_words()
            assert (last_heard["version"], code) == (acknowledged, 4013)
            while time.monotonic() < turn_ends_at + 1:
                assert down(site) == ["disk"]
                assert ana.request("POST", "matches", json={"game": "escoba"}).status_code == 503
                time.sleep(0.25)
    blamed = set()
    wait_until(lambda: blamed.update(parts := down(site)) or not parts)
    assert blamed <= {"disk"}

    with ana.connect(match_id) as first, luis.connect(match_id) as second:
        mover = whose_turn(first, second)
        assert mover.state["version"] == acknowledged
        assert mover.state["clock"]["turn_left"] > TURN / 2
        mover.move()
    assert list(Move.objects.values_list("auto", flat=True)) == [False, False]
    site.run("audit")
    assert len(site.log) < MAX_LOG, site.log
