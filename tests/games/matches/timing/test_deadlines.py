from datetime import timedelta

import pytest
from django.utils import timezone

from games.matches.models import Clock, Heartbeats, Match
from games.matches.output.state import current_state
from games.matches.play.timeouts import sweep
from games.matches.timing import downtime
from tests.half_written.listening import listening
from tests.tables import fresh, let_time_pass, play_turn, start_match


@pytest.fixture
def match(tick, users):
    return start_match(users[:2], clock=Clock(turn=30, reserve=60))


def seconds_left(match):
    clock = current_state(fresh(match), None)["clock"]
    return pytest.approx((clock["turn_left"], clock["reserve_left"]), abs=0.1)


def test_the_reserve_is_spent_only_after_the_turns_time(match):
    first, second = match.seat_to_move.number, 1 - match.seat_to_move.number
    let_time_pass(20)
    assert seconds_left(match) == (10, 60)
    match = play_turn(fresh(match))
    let_time_pass(50)
    assert seconds_left(match) == (0, 40)
    match = play_turn(fresh(match))

    assert match.chairs[first].reserve_left == 60
    assert match.chairs[second].reserve_left == pytest.approx(40, abs=0.1)


def test_the_first_turn_of_a_later_hand_has_ten_more_seconds(match):
    assert seconds_left(match) == (30, 60)
    while match.position.hand_number == 1:
        match = play_turn(match)
    assert seconds_left(match) == (40, 60)
    assert seconds_left(play_turn(match)) == (30, 60)


def test_when_both_times_run_out_the_site_moves_and_marks_it(match):
    let_time_pass(85)
    sweep()
    assert not match.moves.exists()
    let_time_pass(6)
    sweep()

    assert [(move.seat, move.auto) for move in match.moves.all()] == [(match.seat_to_move.number, True)]
    assert current_state(fresh(match), None)["events"][-1]["auto"] is True
    assert fresh(match).chairs[match.seat_to_move.number].reserve_left == 0


def test_an_outage_is_added_to_the_deadlines_once(match):
    let_time_pass(10)
    let_time_pass(3600, site_up=False)
    for _ in range(2):
        sweep()
        downtime.beat("web")
    assert not match.moves.exists()
    assert seconds_left(match) == (20, 60)

    let_time_pass(81)
    sweep()
    assert match.moves.count() == 1


def test_a_move_right_after_an_outage_is_not_charged_for_it(match):
    let_time_pass(3600, site_up=False)
    assert [seat.reserve_left for seat in play_turn(fresh(match)).seated] == [60, 60]


def test_nobody_times_out_after_the_last_web_heartbeat(match):
    let_time_pass(90.2)
    Heartbeats.objects.update(web=fresh(match).due_at - timedelta(seconds=0.1))
    sweep()
    assert not match.moves.exists()


def test_a_bot_never_times_out_and_its_lost_turn_is_queued_again(users, django_capture_on_commit_callbacks):
    match = start_match(users[:1], bots=["casual"])
    if not match.seat_to_move.bot:
        match = play_turn(match)
    let_time_pass(600)
    with listening() as heard, django_capture_on_commit_callbacks(execute=True):
        sweep()

    assert heard == {("games.matches.tasks.play_site_turn", match.id, match.version): 1}
    assert fresh(match).version == match.version
    assert fresh(match).due_at > timezone.now()


def test_a_damaged_match_is_set_aside_and_the_sweep_goes_on(users, match, caplog):
    healthy = start_match(users[2:])
    Match.objects.filter(pk=match.pk).update(state={"nonsense": 1})
    let_time_pass(100)
    sweep()

    assert healthy.moves.count() == 1
    assert fresh(match).due_at > timezone.now()
    assert match.id in caplog.text
