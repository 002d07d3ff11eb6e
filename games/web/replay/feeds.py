"""How far a review has got, for whoever has its match's link."""

from collections.abc import Collection

from django.utils.html import json_script

from common.feeds import Feed, Reader
from games.web.replay import reviewing
from games.web.replay.models import Review

#: A match's id and, once its review has begun, the moves judged and whether it has stopped.
Stamp = tuple[str, tuple[int, bool] | None]


def _read(readers: Collection[Reader]) -> dict[Reader, Stamp]:
    reviews = Review.objects.filter(pk__in={reader.args[0] for reader in readers})
    begun = {pk: (done, due_at is None) for pk, done, due_at in reviews.values_list("pk", "done", "due_at")}
    return {reader: (reader.args[0], begun.get(reader.args[0])) for reader in readers}


def _render(stamp: Stamp) -> str:
    match_id, begun = stamp
    return json_script(reviewing.progress(match_id) if begun else {"status": "none"}, "review-progress")


REVIEW = Feed("review", read=_read, render=_render, args=r"[\w-]{1,32}", pace=0.5)
