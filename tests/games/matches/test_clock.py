from datetime import UTC, datetime, timedelta

import pytest

from games.matches.clock import Clock

NOON = datetime(2025, 1, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(("seconds", "left"), [(0, (30, 45)), (30, (0, 45)), (40, (0, 35)), (600, (0, 0))])
def test_the_turn_runs_down_and_then_the_reserve(seconds, left):
    countdown, now = Clock(30, 60).start_turn(NOON, reserve_left=45), NOON + timedelta(seconds=seconds)
    assert (countdown.turn_left(now), countdown.reserve_left(now)) == left
    assert countdown.runs_out_at == NOON + timedelta(seconds=75)
