"""Draws the lobby's feeds. A list that changes, or is one reader's own, has most rows drawn already."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, ngettext

from common.feeds import draw
from games.bots.levels import LEVELS
from games.matches.output.describe import game_title
from games.web.lobby.club import Player, Podium, Result
from games.web.lobby.own import DAY, HOUR, MINUTE, OwnMatch
from games.web.lobby.people import People, Person
from games.web.lobby.tables import PublicTables, Table
from games.web.lobby.upcoming import Event

#: Past so many, the rest of a long list is folded.
TURNS_UNFOLDED = 4
SLOW_TABLES_UNFOLDED = 4


class Club(NamedTuple):
    people: People
    event: Event | None
    results: tuple[Result, ...]
    podiums: tuple[Podium, ...]


def own(matches: Sequence[OwnMatch]) -> str:
    turns = [each for each in matches if each.is_awaited]
    at_hand = [each for each in matches if each.table.match.is_live or each.table.match.is_solo]
    live = [each for each in at_hand if not each.is_set_aside]
    set_aside = [each for each in at_hand if each.is_set_aside]
    quiet = [each for each in matches if not (each.is_awaited or each in at_hand)]
    context = {
        "live": _joined(_table(each.table, "return", each.user_id, get_language()) for each in live),
        "count": len(turns),
        "turns": _own_rows(turns[:TURNS_UNFOLDED]),
        "more_count": len(turns[TURNS_UNFOLDED:]),
        "more": _own_rows(turns[TURNS_UNFOLDED:]),
        "quiet_count": len(quiet),
        "quiet": _own_rows(quiet),
        "quiet_has_chat": any(each.has_unread_chat for each in quiet),
        "set_aside_count": len(set_aside),
        "set_aside": _own_rows(set_aside),
    }
    return draw("lobby/mine.html", context)


def public(state: tuple[PublicTables, bool]) -> str:
    tables, has_account = state
    sit = "sit" if has_account else "sit_as_guest"
    context = {
        "open": _tables(tables.live + tables.slow[:SLOW_TABLES_UNFOLDED], sit),
        "more_count": len(tables.slow[SLOW_TABLES_UNFOLDED:]),
        "more": _tables(tables.slow[SLOW_TABLES_UNFOLDED:], sit),
        "to_watch": _tables(tables.to_watch, "watch"),
    }
    return draw("lobby/others.html", context)


def _people(state: People) -> str:
    context = {
        "count_here": state.count_here,
        "here": _joined(_person(each, get_language()) for each in state.shown if each.is_here),
        "away": _joined(_person(each, get_language()) for each in state.shown if not each.is_here),
    }
    return draw("lobby/people.html", context)


def club(state: Club) -> str:
    news = _news(state.event, state.results, state.podiums, (get_language(), timezone.get_current_timezone()))
    return f"{_people(state.people)}\n{news}"


def _joined(rows: Iterable[str]) -> SafeString:
    return mark_safe("\n".join(rows))


def _tables(tables: Collection[Table], action: str) -> str:
    return _joined(_table(table, action, None, get_language()) for table in tables)


def _own_rows(matches: Collection[OwnMatch]) -> str:
    return _joined(_own_row(each, get_language()) for each in matches)


@lru_cache(maxsize=512)
def _table(table: Table, action: str, seated: int | None, language: str) -> str:
    context = {"table": table, "match": table.match, "people": table.names_but(seated), "action": action}
    return draw("lobby/table.html", context)


@lru_cache(maxsize=1024)
def _own_row(own: OwnMatch, language: str) -> str:
    context = {
        "own": own,
        "table": own.table,
        "match": own.table.match,
        "people": own.table.names_but(own.user_id),
        "time_left": own.time_left and _time_left(own.time_left),
    }
    return draw("lobby/own_match.html", context)


def _time_left(left: timedelta) -> str:
    if left >= 2 * DAY:
        return ngettext("%(n)s day left", "%(n)s days left", left.days) % {"n": left.days}
    if hours := left // HOUR:
        return ngettext("%(n)s hour left", "%(n)s hours left", hours) % {"n": hours}
    return ngettext("%(n)s minute left", "%(n)s minutes left", left // MINUTE) % {"n": left // MINUTE}


@lru_cache(maxsize=512)
def _person(person: Person, language: str) -> str:
    return draw("lobby/person.html", person._asdict())


@lru_cache(maxsize=64)
def _news(event: Event | None, results: Sequence[Result], podiums: Sequence[Podium], locale: Hashable) -> str:
    context = {
        "event": event,
        "event_game": event and game_title(event.game),
        "results": [
            (each, game_title(each.game), _names(each.winners), _names(each.losers)) for each in results
        ],
        "podiums": [(each, gettext(each.label)) for each in podiums],
    }
    return draw("lobby/news.html", context)


def _names(players: Iterable[Player]) -> str:
    return ", ".join(map(_name, players))


def _name(player: Player) -> str:
    if player.is_deleted:
        return gettext("Deleted player")
    name = player.name if player.user_id else gettext(LEVELS.get(player.name, player.name))
    return gettext("%(name)s (bot)") % {"name": name} if player.is_bot or not player.user_id else name
