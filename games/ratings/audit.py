"""Reports where the stored ratings differ from those that the stored results give."""

from collections.abc import Iterator
from math import isclose

from django.db import transaction
from django.db.models import Model

from games.ratings.maths import Side
from games.ratings.models import Ladder, Rating, RatingChange
from games.ratings.policy import RatingState
from games.ratings.replay import LadderReplay, ladder_names
from games.ratings.update_ratings import Columns, rating_columns, sides_of


def stored_sides(key: str) -> list[Side] | None:
    """What `rate` was given for this key, or None if it has not been rated."""
    return sides_of(RatingChange.objects.filter(result__key=key)) or None


def problems() -> Iterator[str]:
    for ladder in ladder_names():
        yield from _ladder_problems(ladder)


def _ladder_problems(name: str) -> list[str]:
    replay = LadderReplay(name)
    found = _change_problems(replay)
    # On a running site, the last results and the ratings must be read at one moment.
    with transaction.atomic():
        ladder = Ladder.lock(name)
        found += _change_problems(replay)
        ratings = list(Rating.objects.filter(ladder=name))
    if ladder.revision != ladder.rebuilt_revision:
        return [f"Results on {name} were voided or restored, and its ratings are still to be rebuilt."]
    found += [f"Result {key} has fewer than two sides." for key in replay.damaged]
    for rating in ratings:
        if wrong := _differences(rating, rating_columns(replay.standings.pop(rating.user_id, RatingState()))):
            found.append(f"The rating of {rating.user} on {name}: {wrong}.")
    return found + [f"User {user_id} has results on {name} but no rating." for user_id in replay.standings]


def _change_problems(replay: LadderReplay) -> list[str]:
    found = []
    while True:
        for change, columns in replay.advance():
            if wrong := _differences(change, columns):
                found.append(f"Result {change.result.key}, seat {change.seat}: {wrong}.")
        if replay.at_the_end:
            return found


def _differences(row: Model, columns: Columns) -> str:
    return "; ".join(
        f"{name} is {getattr(row, name)}, but the results give {value}"
        for name, value in columns.items()
        if not _same(getattr(row, name), value)
    )


def _same(stored: object, replayed: object) -> bool:
    # Not ==, because the last digit of exp() can differ on the machine that a backup is restored to.
    if isinstance(stored, float) and isinstance(replayed, float):
        return isclose(stored, replayed)
    return stored == replayed
