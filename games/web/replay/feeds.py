"""How far a review has got, for whoever has its match's link."""

from collections.abc import Collection

from django.utils.html import json_script

from common.feeds import Feed, Reader
from games.matches.models import Match
from games.matches.output.secrecy import may_watch
from games.web.replay import reviewing
from games.web.replay.models import Review

#: A match's id and, once its review has begun, the moves judged and whether it has stopped.
Stamp = tuple[str, tuple[int, bool] | None]


def _read(readers: Collection[Reader]) -> dict[Reader, Stamp]:
    reviews = Review.objects.filter(pk__in={reader.args[0] for reader in readers})
    rows = reviews.values_list("pk", "done", "due_at", "match__secret_until")
    begun = {pk: (done, due_at is None) for pk, done, due_at, _ in rows}
    secret = Match.objects.in_bulk([pk for pk, _, _, secret_until in rows if secret_until])
    return {
        reader: (reader.args[0], begun.get(reader.args[0]))
        for reader in readers
        if reader.args[0] not in secret or may_watch(secret[reader.args[0]], reader.user_id)
    }


def _render(stamp: Stamp) -> str:
    match_id, begun = stamp
    return json_script(reviewing.progress(match_id) if begun else {"status": "none"}, "review-progress")


REVIEW = Feed("review", read=_read, render=_render, args=r"[\w-]{1,32}", pace=0.5)
