import gc
import sys
import weakref

import pytest

from config.server.web.gc_tuning import collect_all_if_grown


@pytest.fixture
def garbage():
    """A weak reference to a cycle that nothing holds, and that Python will not collect by itself."""

    def cycle():
        return cycle

    gc.disable()
    reference, cycle.itself = weakref.ref(cycle), cycle
    cycle = None
    yield reference
    gc.enable()


def test_old_garbage_waits_until_memory_has_grown(garbage):
    blocks = sys.getallocatedblocks()
    least = collect_all_if_grown(2 * blocks)
    assert least == pytest.approx(blocks, rel=0.02)  # so growth counts from the lowest point
    collect_all_if_grown(least)
    assert garbage() is not None

    collect_all_if_grown(int(least / 1.1))
    assert garbage() is None
