"""The notices, which every page shows."""

from collections.abc import Collection

from common.feeds import Feed, Reader, draw, users_among
from games.matches.output.notices import Due, due_to, worded


def _read_notices(readers: Collection[Reader]) -> dict[Reader, Due]:
    due = due_to(users_among(readers))
    return {reader: due.get(reader.user_id, ()) for reader in readers if reader.user_id}


NOTICES = Feed(
    "notices",
    read=_read_notices,
    render=lambda due: draw("lobby/notices.html", {"notices": worded(due)}),
    topic="matches invitations tournaments",
    pace=0.5,
)
