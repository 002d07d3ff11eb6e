"""A user's ratings in the export. They outlive the account, since the opponents' follow from them."""

from collections.abc import Iterator
from typing import Any

from accounts.models import User
from accounts.personal_data import exported


@exported("ratings")
def ratings(user: User) -> Iterator[dict[str, Any]]:
    for rating in user.ratings.order_by("ladder"):
        facts = {name: getattr(rating, name) for name in ("ladder", "mu", "sigma", "matches")}
        yield {**facts, "rating": rating.shown}


@exported("rating_changes")
def rating_changes(user: User) -> Iterator[dict[str, Any]]:
    for change in user.rating_changes.select_related("result").order_by("result").iterator():
        yield {
            "match": change.result.key,
            "ladder": change.result.ladder,
            "rated_at": change.result.created_at,
            "void": change.result.void,
            "weight": change.weight,
            "reasons": change.reasons,
            "place": change.place,
            "left": change.left,
            "before": change.shown_before,
            "after": change.shown_after,
        }
