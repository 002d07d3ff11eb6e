"""The tables that the lobby lists for each of its readers. Nearly all of them get the same."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db.models import Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from accounts.moderation.blocks import WARY_FOR
from common.queries import prepared
from games.matches.models import Match, Seat
from games.matches.output.describe import describe_options, game_title
from games.matches.setup.entitlement import ranked_seats
from games.matches.signals import barring_from_ranked

MAX_OPEN_TABLES = 50
MAX_TABLES_TO_WATCH = 8
#: So many times as many are read as are shown, since some are hidden from some readers.
SPARE = 3
#: A player's new name shows within this time.
SECONDS_REMEMBERED = 30


@dataclass(frozen=True, eq=False)
class Table:
    """A table is the same object for as long as it looks the same, which makes lists quick to compare."""

    match: Match
    seats: list[Seat]

    @property
    def users(self) -> list[User]:
        return [seat.user for seat in self.seats if seat.user]

    @property
    def title(self) -> str:
        return game_title(self.match.game)

    @property
    def terms(self) -> str:
        return describe_options(self.match.game, self.match.options)

    @property
    def bots(self) -> int:
        return sum(bool(seat.bot) for seat in self.seats)

    @property
    def chairs(self) -> list[bool]:
        """Whether each one is taken."""
        return [number < len(self.seats) for number in range(self.match.options["seats"])]


class PublicTables(NamedTuple):
    open: tuple[Table, ...]
    to_watch: tuple[Table, ...]


def public_tables(viewers: Collection[int | None]) -> dict[int | None, PublicTables]:
    """By user id. None is a visitor."""
    tables = _tables([*_newest_open(), *_best_to_watch()]).values()
    hidden = _hidden(tables, viewers)

    @cache
    def without(unseen: frozenset[Table]) -> PublicTables:
        shown = [table for table in tables if table not in unseen]
        with_room = [table for table in shown if table.match.status == Match.Status.OPEN]
        to_watch = [table for table in shown if table.match.status == Match.Status.PLAYING]
        # A new table comes last, so that it doesn't push another from under a finger.
        return PublicTables(tuple(with_room[:MAX_OPEN_TABLES][::-1]), tuple(to_watch[:MAX_TABLES_TO_WATCH]))

    return {viewer: without(frozenset(hidden.get(viewer, ()))) for viewer in viewers}


def own_tables(user_ids: Collection[int]) -> dict[int, tuple[Table, ...]]:
    """Someone who timed out can still take the seat back, but not someone who resigned."""
    if not user_ids:
        return {}
    rows = _seats_held(next(iter(user_ids)) if len(user_ids) == 1 else None)
    held = [(row[0], row[1:]) for row in rows if row[0] in user_ids]
    tables = _tables(match for _, match in held)
    own: dict[int, tuple[Table, ...]] = defaultdict(tuple)
    for user_id, (match_id, *_) in held:
        if match_id in tables:
            own[user_id] += (tables[match_id],)
    return own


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
    for blocker, blocked, made in _blocks_of_the_seated():
        hidden[blocker] |= at[blocked]
        hidden[blocked] |= at[blocker]
        if made > wary_since and (guarded := at[blocker] & with_room):  # see `wary_of`
            for newcomer in (None, *User.objects.filter(date_joined__gte=made).values_list("pk", flat=True)):
                hidden[newcomer] |= guarded

    if ranked := {table for table in with_room if table.match.ranked}:
        for user_id in _barred_from_ranked({viewer for viewer in viewers if viewer}):
            hidden[user_id] |= ranked
    return hidden


def _barred_from_ranked(user_ids: Collection[int]) -> set[int]:
    """Those whom `check_may_play_ranked` would refuse."""
    others: list[Any] = [found for _, found in barring_from_ranked.send(Match, user_ids=user_ids)]
    return {user_id for (user_id,) in _playing_ranked() if user_id}.union(*others)


def _tables(matches: Iterable[tuple[Any, ...]]) -> dict[str, Table]:
    """By id, from each match's id, status and revision. Only those that look different are read."""
    known = _remembered(int(time.monotonic() // SECONDS_REMEMBERED))
    looks = {
        pk: (pk, status, revision if status == Match.Status.OPEN else 0) for pk, status, revision in matches
    }
    if unknown := [pk for pk, look in looks.items() if look not in known]:
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        for match in Match.objects.filter(pk__in=unknown).defer("state", "seed").prefetch_related(seats):
            known[looks[match.pk]] = Table(match, list(match.seats.all()))
    return {pk: known[look] for pk, look in looks.items() if look in known}


@lru_cache(maxsize=1)
def _remembered(period: int) -> dict[tuple[str, str, int], Table]:
    return {}


@prepared
def _newest_open() -> QuerySet[Any, Any]:
    waiting = Match.objects.filter(private=False, status=Match.Status.OPEN, rematch_of=None)
    return waiting.order_by("-created_at").values_list("pk", "status", "revision")[: SPARE * MAX_OPEN_TABLES]


@prepared
def _best_to_watch() -> QuerySet[Any, Any]:
    playing = Match.objects.filter(private=False, status=Match.Status.PLAYING).order_by(
        "-ranked", "-created_at"
    )
    return playing.values_list("pk", "status", "revision")[: SPARE * MAX_TABLES_TO_WATCH]


@prepared
def _seats_held(user_id: int | None) -> QuerySet[Any, Any]:
    """One user's, or everybody's."""
    seats = Seat.objects.all() if user_id is None else Seat.objects.filter(user=user_id, ended_at=None)
    held = seats.filter(match__status__in=Match.LIVE).exclude(left=Seat.Left.RESIGNED)
    return held.order_by("-match__created_at").values_list(
        "user", "match", "match__status", "match__revision"
    )


@prepared
def _blocks_of_the_seated() -> QuerySet[Any, Any]:
    seated = Seat.objects.filter(match__status__in=Match.LIVE, match__private=False).values("user")
    blocks = Block.objects.filter(Q(blocker__in=seated) | Q(blocked__in=seated))
    return blocks.values_list("blocker", "blocked", "created_at")


@prepared
def _playing_ranked() -> QuerySet[Any, Any]:
    return ranked_seats().values_list("user")
