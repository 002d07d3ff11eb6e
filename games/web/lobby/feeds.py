"""The lobby's parts, and what every page shows: the notices, and the count on the lobby's tab."""

from collections.abc import Collection
from functools import lru_cache

from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from common.feeds import Feed, Reader, draw, users_among
from games.matches.output.notices import Due, due_to, worded
from games.web.lobby.listings import GameListing, games_on_offer
from games.web.lobby.own import count_turns
from games.web.lobby.tables import PublicTables, Table, own_tables, public_tables


def _read_notices(readers: Collection[Reader]) -> dict[Reader, Due]:
    due = due_to(users_among(readers))
    return {reader: due.get(reader.user_id, ()) for reader in readers if reader.user_id}


def _render_notices(due: Due) -> str:
    return draw("lobby/notices.html", {"notices": worded(due)})


NOTICES = Feed(
    "notices", read=_read_notices, render=_render_notices, topic="matches queue tournaments", pace=0.5
)


def _read_waiting(readers: Collection[Reader]) -> dict[Reader, int]:
    counts = count_turns(users_among(readers))
    return {reader: counts.get(reader.user_id, 0) for reader in readers if reader.user_id}


def _render_waiting(count: int) -> str:
    return draw("lobby/waiting.html", {"count": count})


WAITING = Feed("waiting", read=_read_waiting, render=_render_waiting, topic="matches", pace=1)


def _read_games(readers: Collection[Reader]) -> dict[Reader, tuple[GameListing, ...]]:
    return dict.fromkeys(readers, games_on_offer())


GAMES = Feed("games", read=_read_games, render=lambda games: draw("lobby/games.html", {"games": games}))


def _read_own(readers: Collection[Reader]) -> dict[Reader, tuple[int | None, tuple[Table, ...]]]:
    own = own_tables(users_among(readers))
    return {
        each: (each.user_id, own[each.user_id]) if each.user_id in own else (None, ()) for each in readers
    }


def _render_own(state: tuple[int | None, tuple[Table, ...]]) -> str:
    user_id, tables = state
    return draw("lobby/mine.html", {"rows": _rows(tables, "return", seated=user_id)})


MY_TABLES = Feed("my_tables", read=_read_own, render=_render_own, topic="matches", pace=1)


def _read_public(readers: Collection[Reader]) -> dict[Reader, tuple[PublicTables, bool]]:
    tables = public_tables({reader.user_id for reader in readers})
    return {reader: (tables[reader.user_id], reader.args == ("member",)) for reader in readers}


def _render_public(state: tuple[PublicTables, bool]) -> str:
    tables, has_account = state
    rows = {
        "open": _rows(tables.open, "sit" if has_account else "sit_as_guest"),
        "to_watch": _rows(tables.to_watch, "watch"),
    }
    return draw("lobby/others.html", rows)


# The argument chooses between buttons, and gives no right to anything.
TABLES = Feed(
    "tables", read=_read_public, render=_render_public, args="member|guest", topic="matches", pace=1
)


def _rows(tables: Collection[Table], action: str, *, seated: int | None = None) -> str:
    rows = "\n".join(_row(table, action, seated, get_language()) for table in tables)
    return mark_safe(rows)


@lru_cache(maxsize=512)
def _row(table: Table, action: str, seated: int | None, language: str) -> str:
    """A list that changes, or that differs for one reader, has nearly all its rows drawn already."""
    people = [user.marked_name for user in table.users if user.pk != seated]
    return draw(
        "lobby/table.html", {"table": table, "match": table.match, "people": people, "action": action}
    )
