"""Loads a backup's rows into a PostgreSQL database.

They go from table to table as stored, through no model: so no signal fires, no default or `auto_now_add`
applies, and times keep their microseconds.
"""

import re
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

import psycopg
from django.apps import apps
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection, transaction
from django.db.models import DurationField, Field, JSONField, Model
from django.utils import timezone
from tqdm import tqdm

from accounts.models import User
from config.server.backups import archive, folder, snapshot
from games.matches.models import Heartbeats, Match

#: A site whose last heartbeat is older has stopped.
QUIET = timedelta(seconds=5)

REPLACEMENT = "\N{REPLACEMENT CHARACTER}"
# One escape at a time, so that an escaped backslash or a whole surrogate pair is passed over.
_JSON_ESCAPE = re.compile(
    r"\\ud[89ab]..\\ud[c-f]..|(?P<unstorable>\\u0000|\\ud[89a-f]..)|\\.", flags=re.IGNORECASE
)

quote = connection.ops.quote_name


@dataclass(slots=True)
class Report:
    rows: int = 0
    #: The backup of the site that was there before.
    replaced: Path | None = None
    #: The values in which a character that PostgreSQL can't store was replaced.
    mended: list[str] = field(default_factory=list)


def load(backup: archive.Backup, *, replace: bool, before_commit: Callable[[], None]) -> Report:
    """All or nothing. A failure leaves the database as `tapete migrate` does."""
    report = Report()
    _refuse_if_in_use(replace=replace)
    if _has_a_site():
        report.replaced = folder.new_file("before-restore")
        archive.write(report.replaced)
    call_command("migrate", interactive=False, no_backup=True, verbosity=0)
    models = [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    tables = ", ".join(quote(model._meta.db_table) for model in models)
    try:
        with snapshot.reading(backup.database) as source, transaction.atomic():
            _run(f"LOCK {tables}")
            _refuse_if_in_use(replace=replace)
            # Migrations have added presets, content types and permissions, perhaps under other ids.
            # Restarting the ids also makes `setval` part of this transaction.
            _run(f"TRUNCATE {tables} RESTART IDENTITY")
            for model in tqdm(models, unit="table", disable=None, leave=False):
                _copy(model, source, report)
            _run("SET CONSTRAINTS ALL IMMEDIATE")
            _continue_ids(models, source)
            _run(f"ANALYZE {tables}")
            before_commit()
    except psycopg.Error as error:
        raise CommandError(f"PostgreSQL refused the backup, and none of it was stored: {error}") from None
    return report


def _run(statement: str, *parameters: object) -> None:
    connection.connection.execute(statement, parameters or None)


def _has_a_site() -> bool:
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in (User, Match))


def _refuse_if_in_use(*, replace: bool) -> None:
    if not replace and _has_a_site():
        raise CommandError(
            f"The PostgreSQL database {connection.settings_dict['NAME']} has users or matches already. "
            "To save them and put the backup in their place, add --replace. Nothing was changed."
        )
    if Heartbeats._meta.db_table in connection.introspection.table_names():
        beats = Heartbeats.objects.values_list("web", "worker", "sweep").first()
        if beats and timezone.now() - max(beats) < QUIET:
            raise CommandError(
                f"Tapete is running on this database. Stop it, wait {QUIET.seconds} seconds, and try again."
            )


def _copy(model: type[Model], source: sqlite3.Connection, report: Report) -> None:
    table, key = model._meta.db_table, model._meta.pk
    fields = [key, *(each for each in model._meta.concrete_fields if each is not key)]
    columns = ", ".join(quote(str(each.column)) for each in fields)
    with (
        connection.connection.cursor() as cursor,
        cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy,
    ):
        # SQLite's times are UTC without saying so, and UTC is this connection's zone.
        for row in source.execute(f"SELECT {columns} FROM {quote(table)}"):
            copy.write_row(list(_storable(row, fields, report)))
            report.rows += 1


def _storable(row: tuple[object, ...], fields: list[Field[Any, Any]], report: Report) -> Iterator[object]:
    """SQLite takes a NUL, half a surrogate pair in JSON, and text of any length. PostgreSQL doesn't."""
    for value, column in zip(row, fields, strict=True):
        if isinstance(column, DurationField) and isinstance(value, int):
            yield timedelta(microseconds=value)  # PostgreSQL would take the bare number for seconds
            continue
        if not isinstance(value, str):
            yield value
            continue
        if column.max_length and len(value) > column.max_length and column.get_internal_type() != "TextField":
            raise CommandError(
                f"{_name(row, column)} has {len(value)} characters, over the limit of {column.max_length}. "
                "Shorten it and make a new backup. None of this one was stored."
            )
        if isinstance(column, JSONField):
            mended = _JSON_ESCAPE.sub(lambda found: REPLACEMENT if found["unstorable"] else found[0], value)
        else:
            mended = value.replace("\0", REPLACEMENT)
        if mended != value:
            report.mended.append(_name(row, column))
        yield mended


def _name(row: tuple[object, ...], column: Field[Any, Any]) -> str:
    return f"{column.model._meta.db_table}.{column.column} of row {row[0]}"


def _continue_ids(models: list[type[Model]], source: sqlite3.Connection) -> None:
    """From the last id ever given, not the highest still there: a deleted user's must not be given again."""
    last_ids = dict(source.execute("SELECT name, seq FROM sqlite_sequence"))
    for model in models:
        table, key = model._meta.db_table, model._meta.auto_field
        if key and last_ids.get(table):
            _run(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", quote(table), key.column, last_ids[table]
            )
