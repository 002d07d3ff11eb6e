"""Starting, stopping and killing the real processes."""

import signal
import time

import pytest
from django.core.management import CommandError, call_command

from games.matches.models import Match
from tests.clients import Program, play_out, start, whose_turn
from tests.running_site import REDIS_URL, http, wait_until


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
    # With no socket open, the bots play on and the clock still expires.
    wait_until(lambda: ana.state(botting)["version"] > acknowledged)
    wait_until(before.moves.filter(auto=True).exists)
    own_site.run("audit")


def test_ctrl_c_stops_it_cleanly_with_a_match_in_play(own_site, make_user):
    ana = Program(own_site, make_user())
    with ana.connect(ana.create(bots=["casual"])) as socket:
        start(socket)
        whose_turn(socket).move()
        codes = own_site.stop(how=signal.SIGTERM if REDIS_URL else signal.SIGINT)
    assert set(codes) == {0}
    assert own_site.url in own_site.log
    assert REDIS_URL or "createsuperuser" in own_site.log


def test_the_health_check_names_what_is_down(own_site):
    def down():
        return http.get(f"{own_site.url}/healthz").json()["down"]

    assert down() == []
    if REDIS_URL:
        own_site.stop("beat")
        wait_until(lambda: down() == ["sweep"])
        own_site.stop("worker")
        wait_until(lambda: down() == ["worker", "sweep"])


def test_a_site_with_no_worker_is_unhealthy(db, client):
    response = client.get("/healthz")
    assert (response.status_code, response.json()["down"]) == (503, ["worker", "sweep"])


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
