"""A running site whose wall clock is stepped, or passes a change of summer time."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from games.matches.models import Heartbeats, Match
from tests.clients import Program, start, whose_turn
from tests.conftest import redis_slot
from tests.faults.system_clock import SystemClock
from tests.running_site import Site, http, wait_until


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return SystemClock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def site_in_madrid(tmp_path_factory, clock):
    site = Site(tmp_path_factory.mktemp("madrid"), slot=redis_slot(1), bot_delay=0.2)
    site.env |= clock.env | {"TAPETE_TIME_ZONE": "Europe/Madrid"}
    with site:
        yield site


@pytest.fixture
def site(site_in_madrid, django_db_blocker):
    with site_in_madrid.watched(django_db_blocker):
        yield site_in_madrid


def last_sweep():
    return Heartbeats.objects.get().sweep


def wait_for_sweeps(count):
    for _ in range(count):
        last = last_sweep()
        wait_until(lambda last=last: last_sweep() != last, seconds=10)


@pytest.mark.parametrize(
    "change",
    [datetime(2031, 3, 30, 1, tzinfo=UTC), datetime(2031, 10, 26, 1, tzinfo=UTC)],
    ids=["spring", "autumn"],
)
def test_ticks_and_bots_go_on_through_a_change_of_the_clocks(site, clock, make_user, change):
    clock.set(change - timedelta(seconds=2))
    wait_until(lambda: last_sweep() > change + timedelta(seconds=1), seconds=15)
    ana = Program(site, make_user())
    with ana.connect(ana.create(bots=["casual"])) as socket:
        start(socket)
        whose_turn(socket).move()
        assert whose_turn(socket)
    assert http.get(f"{site.url}/healthz").is_success


@pytest.mark.parametrize("seconds", [-600, 600])
def test_a_step_neither_stops_the_sweep_nor_changes_a_players_time(site, clock, make_user, seconds):
    ana, luis = Program(site, make_user()), Program(site, make_user())
    match_id = ana.create()
    luis.join(match_id)
    with ana.connect(match_id) as first, luis.connect(match_id) as second:
        start(first, second)
        before = Match.objects.get(pk=match_id)
        clock.step(seconds)
        wait_for_sweeps(3)
        after = Match.objects.get(pk=match_id)
        for moved in (after.due_at - before.due_at, after.turn_ends_at - before.turn_ends_at):
            assert moved.total_seconds() == pytest.approx(seconds, abs=0.1)

        # This move comes before any heartbeat can have seen the step.
        mover = whose_turn(first, second)
        clock.step(seconds)
        began = time.monotonic()
        mover.move()
        wait_for_sweeps(2)
        state = ana.state(match_id)
        assert state["version"] == before.version + 1
        used = state["clock"]["turn"] - state["clock"]["turn_left"]
        assert 0 <= used <= time.monotonic() - began + 0.1
        assert http.get(f"{site.url}/healthz").is_success
