"""Where the boxes of a bracket go, and the lines between them, in pixels. bracket.css has the same sizes."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from tournaments.formats.bracket import Box

CAPTION = 22
SEAT = 34
GAP = 10
GUTTER = 20

Columns = Sequence[Sequence[Box]]


def height_of(box: Box) -> int:
    return CAPTION + SEAT * len(box.seats)


def tops_of(columns: Columns) -> dict[str, int]:
    """The top of each box, by its slot. No two of a column overlap."""
    feeds = Counter(each.slot for earlier, later in pairwise(columns) for each in _feeding(later, earlier))
    return _spread(columns) if any(count > 1 for count in feeds.values()) else _tree(columns)


def lines_between(earlier: Sequence[Box], later: Sequence[Box], tops: dict[str, int]) -> str:
    """An SVG path across the gutter, from each box to the seats that it fills."""
    middles = {box.slot: tops[box.slot] + (CAPTION + height_of(box)) // 2 for box in earlier}
    return "".join(
        f"M0 {start}C{GUTTER // 2} {start} {GUTTER // 2} {end} {GUTTER} {end}"
        for box in later
        for index, seat in enumerate(box.seats)
        if (start := middles.get(seat.source)) is not None
        for end in [tops[box.slot] + CAPTION + SEAT * index + SEAT // 2]
    )


def _feeding(boxes: Sequence[Box], earlier: Sequence[Box]) -> list[Box]:
    by_slot = {box.slot: box for box in earlier}
    sources = (dict.fromkeys(seat.source for seat in box.seats) for box in boxes)
    return [by_slot[slot] for slots in sources for slot in slots if slot in by_slot]


def _tree(columns: Columns) -> dict[str, int]:
    """Each box level with those that feed it, and no room kept for byes."""
    tops: dict[str, int] = {}
    floors = [0] * len(columns)

    def place(box: Box, depth: int, highest: int = 0) -> int:
        feeders = _feeding([box], columns[depth - 1]) if depth else []
        highest = max(highest, floors[depth])
        level = [place(feeder, depth - 1, highest if len(feeders) == 1 else 0) for feeder in feeders]
        top = max(highest, sum(level) // len(level) if level else max(floors[: depth + 1]))
        tops[box.slot] = top
        floors[depth] = top + height_of(box) + GAP
        return top

    for depth in reversed(range(len(columns))):
        for box in columns[depth]:
            if box.slot not in tops:
                place(box, depth)
    return tops


def _spread(columns: Columns) -> dict[str, int]:
    """When a table sends entrants to several others there is no tree, so each column is spaced evenly."""
    heights = [sum(height_of(box) + GAP for box in column) for column in columns]
    tops = {}
    for column, height in zip(columns, heights, strict=True):
        spare = (max(heights) - height) // len(column)
        top = spare // 2
        for box in column:
            tops[box.slot] = top
            top += height_of(box) + GAP + spare
    return tops
