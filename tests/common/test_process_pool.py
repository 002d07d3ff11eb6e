"""The thinking processes. Their calls are built-ins, since they can't import a test module without Django."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from django.db import connection

from common.process_pool import ThoughtFailed, think
from games.bots.levels import LEVELS, bot_for
from games.rules.catalog import GAMES
from tests.processes import children_of, is_running
from tests.running_site import ROOT, wait_until
from tournaments.formats import catalog


def test_thoughts_run_elsewhere_at_a_lower_priority():
    own = os.nice(0)
    assert think(os.getpid) != os.getpid()
    assert (think(os.nice, 0), think(os.nice, 0, background=True)) == (min(own + 5, 19), 19)


def test_a_thinker_loads_every_bot_and_the_draws_without_django():
    think(callable, catalog.next_round)
    assert all(think(callable, bot_for(game, level)) for game in GAMES for level in LEVELS)
    assert think(eval, "'django' in __import__('sys').modules") is False


def test_a_seed_gives_the_same_there_as_here_and_printing_garbles_nothing():
    think(os.write, 1, b"noise")
    assert think(Random.random, Random(15)) == Random(15).random()


def test_an_error_comes_back_with_its_traceback_and_the_process_stays():
    before = think(os.getpid)
    with pytest.raises(ThoughtFailed, match="ZeroDivisionError"):
        think(divmod, 1, 0)
    assert think(os.getpid) == before


def test_a_thinker_killed_at_rest_is_replaced():
    os.kill(killed := think(os.getpid), signal.SIGKILL)
    assert think(os.getpid) != killed


def test_a_thinker_runs_the_sites_code_wherever_the_site_was_started(tmp_path, monkeypatch):
    (tmp_path / "games.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # as Celery does
    os.kill(think(os.getpid), signal.SIGKILL)
    assert think(abs, -15) == 15


def test_a_thought_is_tried_again_when_its_process_is_killed_but_only_once(tmp_path):
    (mine := tmp_path / "mine").touch()
    step_on_it = f"import os\nif os.path.exists(p := {str(mine)!r}): os.remove(p); os.kill(os.getpid(), 9)"
    think(exec, step_on_it)
    assert not mine.exists()
    with pytest.raises(ThoughtFailed, match="died"):
        think(os._exit, 1)


def test_an_endless_thought_is_ended():
    thinker = think(os.getpid)
    with pytest.raises(ThoughtFailed, match="too long"):
        think(time.sleep, 600, seconds=0.05)
    assert not is_running(thinker)
    assert think(abs, -15) == 15


def test_background_thoughts_take_no_process_from_a_draw(tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    with ThreadPoolExecutor(1) as threads:
        review = threads.submit(think, type(gate).read_text, gate, background=True)
        with gate.open("w") as opened:
            with pytest.raises(ThoughtFailed, match="busy"):
                think(abs, -1, background=True, seconds=0.01)
            assert think(abs, -15) == 15
            opened.write("done")
        assert review.result() == "done"


@pytest.mark.django_db(transaction=True)
def test_a_pools_connection_goes_back_during_a_thought_and_sqlite_stays_open():
    connection.close()
    connection.ensure_connection()
    think(abs, -15)
    assert (connection.connection is None) == (connection.vendor == "postgresql")


def test_a_thinker_starts_when_needed_and_dies_in_mid_thought_with_its_parent():
    program = """
from django.conf import settings
from common.process_pool import think
settings.configure()
input("imported\\n")
think(exec, "print('thinking', flush=True)\\nwhile True: pass")
"""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, text=True, **pipes) as parent:
        try:
            assert parent.stdout.readline() == "imported\n"
            assert children_of(parent.pid) == []
            print(file=parent.stdin, flush=True)
            assert parent.stderr.readline() == "thinking\n"
            [thinker] = children_of(parent.pid)
        finally:
            parent.kill()
    wait_until(lambda: not is_running(thinker))
