"""Who can read what a site on SQLite writes, and what it keeps open."""

import os
import socket
import time

import pytest

from tests.clients import Program, start, whose_turn
from tests.processes import open_files, run
from tests.running_site import DATABASE_URL, ROOT, Site, http, wait_until

pytestmark = pytest.mark.skipif(bool(DATABASE_URL), reason="these are about SQLite")


def open_to_others(folder):
    return {path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077} - {"site.log"}


@pytest.fixture
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def test_all_that_is_written_in_an_open_folder_is_private(usual_umask, tmp_path):
    tmp_path.chmod(0o755)
    site = Site(tmp_path, slot=0)
    site.env["TAPETE_SECRET_KEY"] = ""
    with site:
        site.run("backup")
        assert open_to_others(tmp_path) == set()

    # As a copy of a site that was killed may have them.
    for name in ("tapete.sqlite3", "tapete.sqlite3-wal", "tapete.sqlite3-shm", "secret-key", "backups"):
        (tmp_path / name).chmod(0o755)
    site.run("check")
    assert open_to_others(tmp_path) == set()


def test_git_ignores_dumps_backups_and_data():
    files = ["deploy/tapete.dump", "move.zip", "d/tapete.sqlite3", "d/tapete.sqlite3-wal", "d/secret-key"]
    assert run(["git", "check-ignore", *files], cwd=ROOT, check=False).stdout.split() == files


def connections_of(site):
    """Each has the log open. SQLite keeps a closed one's handle on the main file, for the next to use."""
    return sum(file.endswith("-wal") for file in open_files(site.processes["serve"].pid))


def test_no_page_leaves_its_connection_open_even_if_its_visitor_has_gone(site):
    before = connections_of(site)
    for _ in range(30):
        assert http.get(site.url).status_code == 200
        with socket.create_connection(("127.0.0.1", site.port)) as impatient:
            impatient.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            time.sleep(0.005)
    # A worker's thread may have connected for the first time.
    wait_until(lambda: connections_of(site) <= before + 6, seconds=5)


def test_threads_that_last_keep_their_connections(site, make_user):
    ana = Program(site, make_user())
    with ana.connect(ana.create(bots=["random"])) as seat:
        start(seat)
        whose_turn(seat).move()
        whose_turn(seat)
    # The two heartbeats', the moves' and a socket's. Celery itself closes a task's.
    wait_until(lambda: connections_of(site) >= 4, seconds=5)
