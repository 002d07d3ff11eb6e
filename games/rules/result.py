"""How a match ended, and where that leaves each side."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from itertools import compress

from common.types import Json
from games.rules.game import Game, Position
from games.rules.ranking import places


class Reason(StrEnum):
    TARGET = "target"
    RESIGNED = "resigned"
    ABANDONED = "abandoned"
    TIME_LIMIT = "time_limit"
    ABORTED = "aborted"


def conclude(
    game: Game, options: Json, position: Position | None, reason: Reason, left: Sequence[int]
) -> Json:
    """The record's `result`. There is no position if the match was aborted before the deal."""
    sides = game.sides(options)
    return {
        "reason": str(reason),
        "scores": list(position.scores) if position else [0] * len(sides),
        "places": _leavers_last(position.places(), sides, left)
        if position and reason != Reason.ABORTED
        else None,
        "left": list(left),
    }


def leaving_ends_match(
    sides: Sequence[Sequence[int]], *, left: Collection[int], bots: Collection[int]
) -> bool:
    """Whether those who have left leave only one side, or no person, at the table."""
    staying = [[seat for seat in side if seat not in left] for side in sides]
    no_person = all(seat in bots for side in staying for seat in side)
    return bool(left) and (no_person or sum(map(bool, staying)) < 2)


def is_level(position: Position, sides: list[list[int]], *, left: Sequence[int], going_on: int) -> bool:
    """Whether the last side that would go on and the first that would not are both playing, and level."""
    staying = (not all(seat in left for seat in side) for side in sides)
    order = sorted(compress(position.places(), staying))
    return len(order) > going_on and order[going_on - 1] == order[going_on]


def _leavers_last(earned: list[int], sides: list[list[int]], left: Sequence[int]) -> list[int]:
    gone = [all(seat in left for seat in side) for side in sides]
    return places([(0, 0) if has_gone else (1, -place) for place, has_gone in zip(earned, gone, strict=True)])
