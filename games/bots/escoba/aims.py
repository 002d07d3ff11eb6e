"""What a search plays for: the points of the hand, or the match."""

from collections.abc import Callable, Sequence

from games.bots.escoba.engine import WHOLE_PACK, Layout
from games.bots.escoba.knowledge import Knowledge
from games.bots.escoba.outlook import chances_to_lead, expected_points, margin
from games.rules.escoba.captures import PACK

#: What a layout is worth to a side.
Aim = Callable[[Layout, int], float]

#: What a side scores in a hand, roughly: the mean, and the variance.
_HAND_POINTS, _HAND_VARIANCE = 3.0, 2.5
#: Points still count for a little when the match is as good as won or lost.
_PRIDE = 0.002


def hand_margin(known: Knowledge, layout: Layout, side: int) -> float:
    """The points of this hand, less the mean of the other sides'."""
    return margin(expected_points(layout.piles, layout.escobas, known.options), side)


def match_chance(known: Knowledge, scores: Sequence[int], layout: Layout, side: int) -> float:
    """The chance to win the match, from the scores and how much play is left to change them."""
    points = expected_points(layout.piles, layout.escobas, known.options)
    totals = [score + won for score, won in zip(scores, points, strict=True)]
    top = max(totals)
    hands_left = (WHOLE_PACK - sum(layout.piles)).bit_count() / len(PACK)
    hands_left += max(known.options.target - top, 0) / _HAND_POINTS
    # A finished hand that settles nothing is followed by a whole one.
    if layout.over and (hands_left or totals.count(top) > 1):
        hands_left = max(hands_left, 1)
    return chances_to_lead(totals, hands_left * _HAND_VARIANCE)[side] + _PRIDE * margin(points, side)
