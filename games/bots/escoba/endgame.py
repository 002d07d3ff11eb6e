"""The last deal, solved exactly once no card is hidden."""

from collections.abc import Sequence

from games.bots.escoba.aims import Aim
from games.bots.escoba.engine import Layout, Play, each
from games.bots.escoba.guessing import lay_out
from games.bots.escoba.knowledge import Knowledge
from games.rules.escoba.position import HAND_SIZE

#: An ordinary last deal has about a hundred positions; only a crowded table has this many.
_MAX_POSITIONS = 6000


class _TooLarge(Exception):
    pass


def solve(known: Knowledge, plays: Sequence[Play], aim: Aim) -> dict[Play, float] | None:
    """Each play's worth against the best defence, or None if cards are hidden or the search is too long."""
    holders = [seat for seat, size in enumerate(known.hand_sizes) if size and seat != known.seat]
    if known.stock or len(holders) > 1 or known.unseen.bit_count() > HAND_SIZE:
        return None
    hands = [each(known.unseen) if seat in holders else [] for seat in range(known.options.seats)]
    hands[known.seat] = known.hand
    positions = 0

    def worth(before: Layout, play: Play) -> float:
        nonlocal positions
        positions += 1
        if positions > _MAX_POSITIONS:
            raise _TooLarge
        layout = before.copy()
        layout.play(*play)
        if layout.over:
            return aim(layout, known.side)
        prefer = max if known.options.side_of(layout.turn) == known.side else min
        return prefer(worth(layout, reply) for reply in layout.plays())

    try:
        return {play: worth(lay_out(known, hands, []), play) for play in plays}
    except _TooLarge:
        return None
