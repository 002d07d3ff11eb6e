"""While the site is crowded, time stops for whoever it may be keeping out, and for nobody else."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches.models import Clock, Match, Visit
from games.matches.play import presence
from games.matches.play.timeouts import sweep
from games.matches.setup import seating
from games.matches.setup.scheduled import create_scheduled
from games.matches.timing import crowding, downtime
from games.rules.catalog import GAMES
from tests.clients import Program, start, whose_turn
from tests.running_site import wait_until
from tests.tables import fresh, start_match


@pytest.fixture
def run(db, tick):
    def run(seconds, *, crowded=False):
        for _ in range(seconds):
            tick(1)
            if crowded:
                crowding.notice()
            downtime.beat("web")
            sweep()

    downtime.beat("web")
    return run


@pytest.fixture
def match(run, users):
    return start_match(users[:2], clock=Clock(turn=5, reserve=3))


def connect(match, seat):
    presence.arrive(match_id=match.id, user_id=seat.user_id, channel=seat.name)
    Visit.objects.filter(channel=seat.name).update(seen_at=timezone.now())


def fixture_for(users, grace_seconds):
    parties = {number: [user] for number, user in enumerate(users)}
    return create_scheduled(
        game="escoba", options={}, clock=Clock(), parties=parties, grace_seconds=grace_seconds
    )


def test_nobody_loses_by_walkover_until_the_crowd_has_gone(run, users):
    match = fixture_for(users[:2], grace_seconds=5)
    seating.get_ready(match_id=match.id, user_id=users[0].pk, cut="")
    run(10, crowded=True)
    run(15)
    assert fresh(match).status == Match.Status.STARTING
    run(8)
    assert fresh(match).called_off == {"cause": "walkover", "seats": [1]}


def test_nor_is_a_table_from_the_queue_called_off(run, users):
    options = GAMES["escoba"].options({"seats": 2})
    match = seating.create_match(game="escoba", options=options, clock=Clock(), players=users[:2])
    Match.objects.update(due_at=timezone.now() + timedelta(seconds=1))
    run(5, crowded=True)
    assert fresh(match).status == Match.Status.STARTING
    run(20)
    assert fresh(match).called_off["cause"] == Match.Cause.NOT_READY


def test_someone_who_is_not_connected_is_charged_nothing(run, match):
    run(20, crowded=True)
    left = fresh(match).countdown
    assert 5 <= left.turn_left(timezone.now()) <= 7
    assert left.reserve == 3


def test_an_outage_in_a_crowd_is_credited_and_not_also_excused(run, tick, match):
    run(3, crowded=True)
    before = fresh(match).countdown.turn_left(timezone.now())
    for _ in range(10):  # the web is down, and the sweep goes on
        tick(1)
        sweep()
    run(1, crowded=True)
    gained = fresh(match).countdown.turn_left(timezone.now()) - before
    assert 0 <= gained <= 2 * crowding.INSTALMENT.total_seconds()


def test_the_clock_of_someone_who_is_connected_goes_on(run, match):
    connect(match, match.seat_to_move)
    run(8, crowded=True)
    assert match.moves.get().auto


def test_a_player_who_drops_at_the_last_moment_is_not_timed_out(run, tick, match):
    connect(match, match.seat_to_move)
    run(7, crowded=True)
    presence.depart(channel=match.seat_to_move.name)
    run(4, crowded=True)
    assert not match.moves.exists()


def test_nobody_can_stop_their_clock_for_ever(run, match):
    match.seats.update(seconds_excused=crowding.MAX_EXCUSED.total_seconds() - 6)
    run(13, crowded=True)
    assert not match.moves.exists()
    run(3, crowded=True)
    assert match.moves.get().auto


def test_without_a_crowd_nobody_is_excused(run, match):
    run(8)
    assert match.moves.get().auto


def test_after_a_real_crash_only_the_clock_of_whoever_is_back_runs(own_site, make_user):
    ana, luis = Program(own_site, make_user()), Program(own_site, make_user())
    back, away = (each.create(bots=["casual"], clock={"turn": 3, "reserve": 30}) for each in (ana, luis))
    with ana.connect(back) as first, luis.connect(away) as second:
        start(first, second)
        whose_turn(first), whose_turn(second)
        own_site.stop()
    own_site.start()
    called = fixture_for([ana.user, luis.user], grace_seconds=1)

    with ana.connect(back) as first:
        wait_until(lambda: ana.state(back)["clock"]["reserve_left"] < 28)
    with luis.connect(away) as second:
        assert second.state["clock"]["reserve_left"] == 30
    with ana.connect(called.id) as first, luis.connect(called.id) as second:
        assert first.state["status"] == "starting"
        start(first, second)
