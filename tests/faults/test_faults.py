import subprocess
import sys

import pytest

from tests.faults.schedule import KINDS, SHORT_CLOCK, schedule
from tests.running_site import DATABASE_URL, ROOT


@pytest.mark.parametrize("seed", range(1, 11))
def test_a_schedule_has_every_fault_and_three_outages_longer_than_a_clock(seed):
    faults = schedule(seed)
    assert faults == schedule(seed) != schedule(seed + 1)
    assert sorted(fault.kind for fault in faults) == sorted(KINDS)
    long = [fault for fault in faults if fault.long and fault.stops_clocks]
    assert [fault.seconds > SHORT_CLOCK for fault in long] == [True] * 3


@pytest.mark.skipif(not DATABASE_URL, reason="runs once, with the tests on PostgreSQL")
@pytest.mark.timeout(600)
def test_play_survives_the_death_of_each_part_and_a_hang_of_each_service():
    with subprocess.Popen([sys.executable, "-m", "tests.faults", "4"], cwd=ROOT) as run:
        try:
            assert run.wait() == 0
        finally:
            run.terminate()
