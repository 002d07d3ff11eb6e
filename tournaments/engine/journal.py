"""Keeps the rows that an act changes, as they were before and after it, and puts them back.

No act has an inverse of its own. The statements that it sends say which rows to read, so it pays for
what it changes and not for the size of its tournament.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection
from django.db.models import BooleanField, Count, Max, Model, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from common import rows
from common.types import Json
from games.matches.models import Match, Pace
from tournaments.models import (
    Entrant,
    Invitation,
    Journal,
    LogEntry,
    Member,
    Place,
    ResultReport,
    Round,
    Table,
    Tournament,
)

#: Of one tournament. The acts before those can't be undone.
MAX_ACTS = 2000
#: Once the tournament is over.
KEPT_FOR = timedelta(days=30)

CoOrganiser: type[Model] = Tournament.co_organisers.through
#: How each kind of row leads to its tournament. A row refers only to kinds that come before its own.
KINDS: dict[type[Model], str] = {
    Tournament: "pk",
    CoOrganiser: "tournament",
    Entrant: "tournament",
    Member: "tournament",
    Invitation: "entrant__tournament",
    Round: "tournament",
    Table: "round__tournament",
    Place: "round__tournament",
    ResultReport: "table__round__tournament",
}

_BY_TABLE = {kind._meta.db_table: kind for kind in KINDS}
_WRITE = re.compile(r'\s*(INSERT|UPDATE|DELETE)[A-Z ]*"(\w+)"')


@dataclass(frozen=True, slots=True)
class Change:
    """A row that an act made has nothing `before`, and one that it deleted nothing `after`."""

    kind: type[Model]
    before: Json
    after: Json

    @property
    def row(self) -> Json:
        return self.after or self.before

    @property
    def pk(self) -> Any:
        return self.row["id"]

    @property
    def fields(self) -> set[str]:
        """Those that changed, which is all of them for a row that came or went."""
        if not (self.before and self.after):
            return set(self.row)
        return {name for name, value in self.after.items() if value != self.before[name]}


def changes_in(journal: Journal) -> list[Change]:
    return [
        Change(kind, *pair) for table, kind in _BY_TABLE.items() for pair in journal.changes.get(table, ())
    ]


def read(found: QuerySet[Any]) -> dict[Any, Json]:
    """Rows by id, as a journal has them."""
    stored = found.order_by().values(*_columns(found.model))
    return {row["id"]: {name: _plain(value) for name, value in row.items()} for row in stored}


def _own_row(tournament: Tournament) -> Json:
    """It is saved whole after each act, so there is no need to ask the database."""
    return {name: deepcopy(_plain(getattr(tournament, name))) for name in _columns(Tournament)}


def _columns(kind: type[Model]) -> list[str]:
    return [each.attname for each in kind._meta.concrete_fields if each.name not in Tournament.BOOKKEEPING]


def _plain(value: object) -> object:
    return value.astimezone(UTC).isoformat() if isinstance(value, datetime) else value


@contextmanager
def recording(tournament: Tournament) -> Iterator[None]:
    """Whatever is logged meanwhile becomes one act, with a journal. The caller holds the lock."""
    if any(isinstance(each, _Recorder) for each in connection.execute_wrappers):
        yield  # as a part of a larger act
        return
    with connection.execute_wrapper(recorder := _Recorder(tournament)):
        yield
    if entries := recorder.entries():
        # The site's own act comes after what led to it, such as leaving out those who did not check in.
        act = next((each for each in entries if each.actor_id), entries[-1])
        Journal.objects.create(
            entry=act,
            consequences=[each.pk for each in entries if each is not act],
            status=tournament.status,
            changes=recorder.changes(),
            cut_short=recorder.cut_short(),
        )


class _Recorder:
    """Reads rows just before a statement overwrites them."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._before: defaultdict[type[Model], dict[Any, Json]] = defaultdict(dict)
        self._before[Tournament][tournament.pk] = _own_row(tournament)
        #: Any row with a higher id is the act's own.
        self._last_id: dict[type[Model], int] = {}
        self._read_whole: set[type[Model]] = {Tournament}
        self._playing: dict[str, int] | None = None

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
        if write := _WRITE.match(sql):
            verb, table = write.groups()
            kind = LogEntry if table == LogEntry._meta.db_table else _BY_TABLE.get(table)
            if table == Match._meta.db_table:
                self._note_matches()
            elif kind and verb == "INSERT":
                self._note_last_id(kind)
            elif kind in KINDS:
                self._note_rows(kind, sql, params if many else [params])
        return execute(sql, params, many, context)

    def _own(self, kind: type[Model]) -> QuerySet[Any]:
        return kind._default_manager.filter(**{KINDS[kind]: self._tournament.pk})

    def _note_last_id(self, kind: type[Model]) -> None:
        if kind not in self._last_id:
            self._last_id[kind] = kind._default_manager.aggregate(last=Max("pk"))["last"] or 0

    def _note_rows(self, kind: type[Model], sql: str, runs: Sequence[Sequence[object]]) -> None:
        """Those that meet the statement's condition, where it has just one. Otherwise, all of their kind."""
        if kind in self._read_whole:
            return
        conditions = sql.split(" WHERE ")[1:]
        if len(conditions) == len(runs) == 1:
            values = runs[0][len(runs[0]) - conditions[0].count("%s") :]
            found = kind._default_manager.filter(RawSQL(conditions[0], values, BooleanField()))
        else:
            found = self._own(kind)
            self._read_whole.add(kind)
        for pk, row in read(found).items():
            if kind not in self._last_id or pk <= self._last_id[kind]:
                self._before[kind].setdefault(pk, row)

    def _note_matches(self) -> None:
        if self._playing is None:
            paces = [Pace.LIVE, Pace.SLOW] if self._tournament.over_weeks else [Pace.LIVE]
            begun = self._own(Table).filter(match__status=Match.Status.PLAYING, match__pace__in=paces)
            self._playing = dict(begun.values_list("match", "number"))

    def entries(self) -> list[LogEntry]:
        if LogEntry not in self._last_id:
            return []
        return list(self._tournament.log.filter(pk__gt=self._last_id[LogEntry]).order_by("pk").only("actor"))

    def changes(self) -> Json:
        found = {table: self._changes_of(kind) for table, kind in _BY_TABLE.items()}
        return {table: pairs for table, pairs in found.items() if pairs}

    def _changes_of(self, kind: type[Model]) -> list[tuple[Json, Json]]:
        before = self._before[kind]
        if kind is Tournament:
            after = {self._tournament.pk: _own_row(self._tournament)}
        else:
            after = read(kind._default_manager.filter(pk__in=before)) if before else {}
        if kind in self._last_id:
            after |= read(self._own(kind).filter(pk__gt=self._last_id[kind]))
        pairs = ((before.get(pk, {}), after.get(pk, {})) for pk in sorted({*before, *after}))
        return [(old, new) for old, new in pairs if old != new]

    def cut_short(self) -> list[int]:
        if not self._playing:
            return []
        # A league's table whose match was only called off is free for its sides to play again.
        final = [Match.Status.FINISHED] if self._tournament.over_weeks else Match.OVER
        over = Match.objects.filter(pk__in=self._playing, status__in=final)
        return sorted(self._playing[pk] for pk in over.values_list("pk", flat=True))


def put_back(tournament: Tournament, changes: Sequence[Change]) -> None:
    """Unchecked, and only the fields that changed. The caller saves `tournament`, whose lock it holds."""
    by_kind = {kind: [each for each in changes if each.kind is kind] for kind in KINDS}
    for change in by_kind.pop(Tournament):
        _revert(tournament, change)
    restored = {kind: _as_before(kind, of_kind) for kind, of_kind in by_kind.items()}
    # Places are all made anew: two that trade entrants can't be updated one after the other.
    anew = {kind: {each.pk for each in by_kind[kind] if kind is Place or not each.after} for kind in by_kind}
    for kind in reversed(by_kind):
        # Never by the id of a row that the act deleted, which SQLite may have given to another since.
        going = [each.pk for each in by_kind[kind] if each.after and (kind is Place or not each.before)]
        kind._default_manager.filter(pk__in=going).delete()
    for kind, instances in restored.items():
        rows.update([each for each in instances if each.pk not in anew[kind]])
        kind._default_manager.bulk_create(each for each in instances if each.pk in anew[kind])


def _as_before(kind: type[Model], changes: Iterable[Change]) -> list[Model]:
    existed = [each for each in changes if each.before]
    stored = kind._default_manager.in_bulk([each.pk for each in existed if each.after])
    return [_revert(stored[each.pk] if each.after else kind(), each) for each in existed]


def _revert(instance: Model, change: Change) -> Model:
    changed = change.fields
    for field in instance._meta.concrete_fields:
        if field.attname in changed:
            setattr(instance, field.attname, field.to_python(change.before[field.attname]))
    return instance


def forget_old() -> None:
    """Always a tournament's oldest, since undoing an act takes the journals of all later ones."""
    over = [Tournament.Status.FINISHED, Tournament.Status.CANCELLED]
    old = Journal.objects.filter(entry__tournament__status__in=over, entry__at__lt=timezone.now() - KEPT_FOR)
    old.delete()
    counted = Journal.objects.values_list("entry__tournament").annotate(acts=Count("pk"))
    for tournament_id, _acts in counted.filter(acts__gt=MAX_ACTS):
        own = Journal.objects.filter(entry__tournament=tournament_id)
        own.filter(pk__lte=own.order_by("-pk").values_list("pk", flat=True)[MAX_ACTS]).delete()
