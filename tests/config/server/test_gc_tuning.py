import gc
import sys
import weakref

import pytest

from config.server.web.gc_tuning import GROWTH_THAT_CANNOT_WAIT, GROWTH_WORTH_A_FULL_ONE, SMALL_HEAP, Heap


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


@pytest.mark.parametrize(
    ("size", "growth", "in_a_lull", "collected"),
    [
        (SMALL_HEAP // 2, 0, True, False),
        (SMALL_HEAP // 2, 2 * GROWTH_WORTH_A_FULL_ONE, False, True),
        (4 * SMALL_HEAP, 2 * GROWTH_WORTH_A_FULL_ONE, False, False),
        (4 * SMALL_HEAP, 2 * GROWTH_WORTH_A_FULL_ONE, True, True),
        (4 * GROWTH_THAT_CANNOT_WAIT, 2 * GROWTH_THAT_CANNOT_WAIT, False, True),
    ],
)
def test_a_busy_crowd_is_stopped_only_by_great_growth(garbage, size, growth, in_a_lull, collected):
    blocks = sys.getallocatedblocks()
    Heap(at_start=blocks - size, least=blocks - growth).collect_if_due(in_a_lull=in_a_lull)
    assert (garbage() is None) == collected


def test_growth_counts_from_the_lowest_point(garbage):
    blocks = sys.getallocatedblocks()
    heap = Heap(at_start=blocks, least=2 * blocks)
    heap.collect_if_due(in_a_lull=True)
    assert heap.least == pytest.approx(blocks, rel=0.02)
