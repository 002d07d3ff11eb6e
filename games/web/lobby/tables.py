"""The tables that the lobby lists for each of its readers. Nearly all of them get the same."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from accounts.moderation.blocks import WARY_FOR
from common.queries import Columns, fetch, listed, prepared
from games.matches.models import Match, Pace, Seat
from games.matches.output.describe import describe_clock, describe_options, game_title
from games.matches.setup.entitlement import ranked_seats
from games.matches.signals import barring_from_ranked

MAX_OPEN_TABLES = 50
MAX_SLOW_TABLES = 12
MAX_TABLES_TO_WATCH = 8
MAX_SUGGESTED = 2
#: So many times as many are read as are shown, since some are hidden from some readers.
SPARE = 3
#: A player's new name shows within this time.
SECONDS_REMEMBERED = 30

_BLOCK = Columns(Block)


@dataclass(frozen=True, eq=False)
class Table:
    """A table is the same object for as long as it looks the same, which makes lists quick to compare."""

    match: Match

    @property
    def seats(self) -> list[Seat]:
        return self.match.seated

    @property
    def users(self) -> list[User]:
        return [seat.user for seat in self.seats if seat.user]

    def names_but(self, user_id: int | None) -> list[str]:
        return [user.marked_name for user in self.users if user.pk != user_id]

    @property
    def title(self) -> str:
        return game_title(self.match.game)

    @property
    def terms(self) -> str:
        return describe_options(self.match.game, self.match.options)

    @property
    def clock(self) -> str:
        return describe_clock(self.match.clock)

    @property
    def bots(self) -> int:
        return sum(bool(seat.bot) for seat in self.seats)

    @property
    def chairs(self) -> list[bool]:
        """Whether each one is taken."""
        return [number < len(self.seats) for number in range(self.match.options["seats"])]


class PublicTables(NamedTuple):
    #: Those with a free seat. The untimed are among the slow.
    live: tuple[Table, ...]
    slow: tuple[Table, ...]
    to_watch: tuple[Table, ...]


def public_tables(viewers: Collection[int | None]) -> dict[int | None, PublicTables]:
    """By user id. None is a visitor."""
    tables = tables_by_id([*_newest_open(), *_best_to_watch()]).values()
    hidden = _hidden(tables, viewers)

    @cache
    def without(unseen: frozenset[Table]) -> PublicTables:
        shown = [table for table in tables if table not in unseen]
        with_room = [table for table in shown if table.match.status == Match.Status.OPEN]
        to_watch = [table for table in shown if table.match.status == Match.Status.PLAYING]
        live = [table for table in with_room if table.match.is_live][:MAX_OPEN_TABLES]
        slow = [table for table in with_room if not table.match.is_live][:MAX_SLOW_TABLES]
        # A new table comes last, so that it doesn't push another from under a finger.
        return PublicTables(tuple(live[::-1]), tuple(slow[::-1]), tuple(to_watch[:MAX_TABLES_TO_WATCH]))

    return {viewer: without(frozenset(hidden.get(viewer, ()))) for viewer in viewers}


def waiting_by_turns(viewer: int | None, *, game: str, ranked: bool) -> list[Table]:
    """For someone about to open a slow table, or two who want a match would each wait at their own."""
    tables = public_tables([viewer])[viewer].slow
    alike = [each for each in tables if each.match.game == game and each.match.ranked == ranked]
    return alike[:MAX_SUGGESTED]


def _hidden(tables: Collection[Table], viewers: Collection[int | None]) -> Mapping[int | None, set[Table]]:
    """One's own tables, those of whom one is kept apart from, and the seats that one would be refused."""
    at: dict[int, set[Table]] = defaultdict(set)
    for table in tables:
        for user in table.users:
            at[user.pk].add(table)
    hidden: dict[int | None, set[Table]] = defaultdict(set, {user: set(at[user]) for user in at})
    if not at:
        return hidden
    with_room = {table for table in tables if table.match.status == Match.Status.OPEN}

    wary_since = timezone.now() - WARY_FOR
    for block in _blocks_of(at):
        blocker, blocked, made = block.blocker_id, block.blocked_id, block.created_at
        hidden[blocker] |= at[blocked]
        hidden[blocked] |= at[blocker]
        if made > wary_since and (guarded := at[blocker] & with_room):  # see `wary_of`
            for newcomer in (None, *User.objects.filter(date_joined__gte=made).values_list("pk", flat=True)):
                hidden[newcomer] |= guarded

    if ranked := {table for table in with_room if table.match.ranked and table.match.is_live}:
        for user_id in _barred_from_ranked({viewer for viewer in viewers if viewer}):
            hidden[user_id] |= ranked
    return hidden


def _barred_from_ranked(user_ids: Collection[int]) -> set[int]:
    """Those whom `check_may_play_ranked` would refuse."""
    others: list[Any] = [found for _, found in barring_from_ranked.send(Match, user_ids=user_ids)]
    return {user_id for (user_id,) in _playing_ranked() if user_id}.union(*others)


def tables_by_id(matches: Iterable[tuple[Any, ...]]) -> dict[str, Table]:
    """From each match's id, status and revision. Only those that look different are read."""
    known = _remembered(int(time.monotonic() // SECONDS_REMEMBERED))
    looks = {
        pk: (pk, status, revision if status == Match.Status.OPEN else 0) for pk, status, revision in matches
    }
    if unknown := [pk for pk, look in looks.items() if look not in known]:
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        for match in Match.objects.filter(pk__in=unknown).defer("state", "seed").prefetch_related(seats):
            match.seated = list(match.seats.all())
            known[looks[match.pk]] = Table(match)
    return {pk: known[look] for pk, look in looks.items() if look in known}


@lru_cache(maxsize=1)
def _remembered(period: int) -> dict[tuple[str, str, int], Table]:
    return {}


@prepared
def _newest_open() -> QuerySet[Any, Any]:
    """Of each pace, along its own stretch of an index."""
    # `__in`, because SQLite can't look a bare boolean up in an index.
    waiting = Match.objects.filter(
        status=Match.Status.OPEN, private__in=[False], started_at=None, rematch_of=None
    ).order_by("-created_at")

    def newest(pace: Pace) -> QuerySet[Any, Any]:
        most = SPARE * MAX_OPEN_TABLES if pace == Pace.LIVE else 2 * MAX_SLOW_TABLES
        return Match.objects.filter(pk__in=waiting.filter(pace=pace).values("pk")[:most]).values("pk")

    first, *others = map(newest, Pace)
    found = Match.objects.filter(pk__in=first.union(*others))  # for an OR, PostgreSQL would read every match
    return found.order_by("-created_at").values_list("pk", "status", "revision")


@prepared
def _best_to_watch() -> QuerySet[Any, Any]:
    playing = Match.objects.filter(private=False, status=Match.Status.PLAYING, pace=Pace.LIVE).order_by(
        "-ranked", "-created_at"
    )
    return playing.values_list("pk", "status", "revision")[: SPARE * MAX_TABLES_TO_WATCH]


def _blocks_of(user_ids: Collection[int]) -> list[Block]:
    ids = listed(user_ids)
    rows = fetch(f"SELECT {_BLOCK} FROM {_BLOCK.table} WHERE blocker_id IN ({ids}) OR blocked_id IN ({ids})")
    return [_BLOCK.load(row) for row in rows]


@prepared
def _playing_ranked() -> QuerySet[Any, Any]:
    return ranked_seats().values_list("user")
