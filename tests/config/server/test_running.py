"""Starting, stopping and killing the real processes."""

import os
import signal
import time
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from config.celery import QUEUES
from games.matches.models import Match
from games.matches.play.changes import locked
from games.matches.timing import downtime
from tests.clients import Program, play_out, start, whose_turn
from tests.processes import is_running
from tests.running_site import REDIS_URL, http, wait_until
from tests.tables import expert_to_move, fresh


def test_kill_9_loses_no_move_charges_no_time_and_the_bots_play_on(own_site, make_user):
    ana, luis = Program(own_site, make_user()), Program(own_site, make_user())
    thinking = luis.create(bots=["casual"], clock={"turn": 3, "reserve": 4})
    botting = ana.create("mentiroso", options={"seats": 4}, bots=["casual"] * 3)
    with luis.connect(thinking) as slow, ana.connect(botting) as quick:
        start(quick)
        while "play" not in whose_turn(quick).state["view"]["actions"]:
            quick.move()
        start(slow)
        whose_turn(slow)
        # A play, since after a challenge the turn could be Ana's again and no bot's.
        view = quick.state["view"]
        play = {"type": "play", "cards": view["hand"][:1], "claim": view["claim"] or 1}
        acknowledged = quick.move(play)["version"]
        own_site.stop()
    before = Match.objects.get(pk=thinking)
    time.sleep(7)  # longer than the whole of Luis's clock
    own_site.start()

    state = luis.state(thinking)
    assert state["version"] == before.version
    assert state["clock"]["turn_left"] + state["clock"]["reserve_left"] > 4
    assert Match.objects.get(pk=botting).moves.filter(version=acknowledged, seat=0, auto=False).exists()
    # With no socket open, the bots play on and the clock still expires, once Luis has had time to return.
    wait_until(lambda: ana.state(botting)["version"] > acknowledged)
    wait_until(before.moves.filter(auto=True).exists)
    own_site.run("audit")


def test_ctrl_c_stops_it_cleanly_with_a_match_in_play(own_site, make_user):
    ana = Program(own_site, make_user())
    assert own_site.thinkers == []
    with ana.connect(ana.create(bots=["strong"])) as socket:
        start(socket)
        whose_turn(socket).move()
        thinkers = wait_until(lambda: own_site.thinkers)
        codes = own_site.stop(how=signal.SIGTERM if REDIS_URL else signal.SIGINT)
    assert set(codes) == {0}
    wait_until(lambda: not any(map(is_running, thinkers)))
    assert own_site.url in own_site.log
    assert f"{own_site.url}/first-run/?key=" in own_site.log


def test_sigterm_stops_it_with_a_move_half_made(own_site, make_user):
    """Its thread waits for a lock, and then publishes to an event loop that has stopped."""
    ana = Program(own_site, make_user())
    match_id = ana.create(bots=["casual"])
    with ana.connect(match_id) as socket:
        start(socket)
        whose_turn(socket)
        with locked(match_id):
            socket.send(type="move", version=socket.state["version"], move=socket.sensible_move())
            socket.connection.ping().wait()  # so the move has been read
            time.sleep(0.2)
            for process in own_site.processes.values():
                process.terminate()
            wait_until(lambda: REDIS_URL or "Stopped." in own_site.log)
        assert {process.wait(30) for process in own_site.processes.values()} == {0}


def test_the_sweep_goes_on_while_every_bots_thread_waits(site, make_user):
    def freeze_thinkers():
        for pid in site.thinkers:
            os.kill(pid, signal.SIGSTOP)

    def swept_since(moment):
        freeze_thinkers()
        return downtime.heartbeats().sweep > moment

    waiting = []
    try:
        for _ in range(QUEUES["thinking"] + QUEUES["clocks"]):
            freeze_thinkers()
            waiting.append(expert_to_move(make_user()))
        Match.objects.filter(pk__in=[match.pk for match in waiting]).update(due_at=timezone.now())
        wait_until(partial(swept_since, timezone.now() + timedelta(seconds=2)), seconds=10)
    finally:
        for pid in site.thinkers:
            os.kill(pid, signal.SIGKILL)
    # The killed ones are replaced, and no table is left waiting.
    wait_until(lambda: all(fresh(match).version > match.version for match in waiting))


def test_the_health_check_names_what_is_down(own_site):
    def down():
        return http.get(f"{own_site.url}/healthz").json()["down"]

    assert down() == []
    if REDIS_URL:
        own_site.stop("beat")
        wait_until(lambda: down() == ["sweep"])
        own_site.stop("worker")
        wait_until(lambda: down() == ["worker", "sweep"])


def test_a_port_in_use_or_a_second_serve_is_refused_in_one_line(site):
    done = site.run("serve", "--port", str(site.port), check=False)
    assert done.returncode == 1
    assert ("Can't listen" if REDIS_URL else "already running") in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("command", ["web", "worker", "beat"])
def test_separate_processes_need_redis(command, settings):
    settings.REDIS_URL = ""
    with pytest.raises(CommandError, match="REDIS_URL"):
        call_command(command)


def test_a_real_worker_plays_the_bots_to_the_end(site, make_user):
    ana = Program(site, make_user())
    with ana.connect(ana.create(options={"seats": 3}, bots=["casual", "random"])) as socket:
        start(socket)
        play_out(socket)
    assert socket.state["result"]["reason"] == "target"
