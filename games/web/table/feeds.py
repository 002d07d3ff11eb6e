"""How many other matches wait for whoever is at a slow table."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.html import format_html

from common.feeds import Feed, Reader, users_among
from games.matches.output.turns import CALLED, seats_held_by


def _read(readers: Collection[Reader]) -> dict[Reader, int]:
    """The table's own match is never counted, so the figure is right the moment that a move is made."""
    waiting: defaultdict[int | None, set[str]] = defaultdict(set)
    seats = seats_held_by(users_among(readers)).filter(CALLED)
    for user_id, match_id in seats.values_list("user", "match"):
        waiting[user_id].add(match_id)
    return {reader: len(waiting[reader.user_id] - {reader.args[0]}) for reader in readers}


def _render(count: int) -> str:
    return format_html('<data value="{}"></data>', count)


ONWARD = Feed("onward", read=_read, render=_render, args=r"[\w-]{1,32}", topic="matches", pace=1)
