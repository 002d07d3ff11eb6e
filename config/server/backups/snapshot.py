"""Copies the site's database, as it is at one instant, into a SQLite file. It holds up no writer."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import psycopg
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import ConnectionHandler

from config.server import versions

#: Asks PostgreSQL for a value as Django stores it on SQLite. Other types need no change.
AS_ON_SQLITE = {
    "DateTimeField": "{} AT TIME ZONE 'UTC'",
    "DurationField": "(extract(epoch FROM {}) * 1000000)::bigint",
    "GenericIPAddressField": "host({})",
    "JSONField": "{}::text",
    "TimeField": "{}::text",
    "UUIDField": "replace({}::text, '-', '')",
}
ROWS_AT_ONCE = 500

quote = connection.ops.quote_name


def take(file: Path) -> None:
    if connection.vendor == "sqlite":
        _from_sqlite(file)
    else:
        _from_postgresql(file)


def expected_size() -> int:
    if connection.vendor == "sqlite":
        with reading(Path(connection.settings_dict["NAME"])) as site:
            query = (
                "SELECT (page_count - freelist_count) * page_size "
                "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            )
            return int(site.execute(query).fetchone()[0])
    with _connect() as source:
        [[size]] = source.execute("SELECT pg_database_size(current_database())")
        return int(size)


def reading(database: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True))


def _from_sqlite(file: Path) -> None:
    with reading(Path(connection.settings_dict["NAME"])) as site:
        site.execute("SELECT 1 FROM sqlite_master")  # else VACUUM blames the copy for any damage
        site.execute("PRAGMA synchronous=OFF")  # or the moves' commits would wait for a mere draft
        # A plain copy would miss what is still in the write-ahead log.
        site.execute("VACUUM INTO ?", [str(file)])


def _connect() -> psycopg.Connection[Any]:
    return psycopg.connect(**connection.get_connection_params())


def _from_postgresql(file: Path) -> None:
    target = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}})["default"]
    with _connect() as source, closing(target):
        source.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        models = _models_after(set(source.execute("SELECT app, name FROM django_migrations")))
        # The editor makes the indexes as it closes, which is quicker than keeping them up meanwhile.
        with target.schema_editor(atomic=False) as editor:
            target.connection.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
            for model in models:
                if not model._meta.auto_created:  # each of those comes with its owner
                    editor.create_model(model)
            target.connection.execute("BEGIN")
            for model in models:
                _copy(model, source, target.connection)
            target.connection.execute("COMMIT")


def _models_after(applied: versions.Migrations) -> list[type[Model]]:
    """As the database has them, which before an upgrade is not as this code does."""
    if versions.unknown(applied):
        raise CommandError(
            "The database is from a newer version of Tapete, and only that version can back it up."
        )
    state = MigrationLoader(None).project_state(sorted(applied))
    models: list[Any] = [MigrationRecorder.Migration, *state.apps.get_models(include_auto_created=True)]
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def _copy(model: type[Model], source: psycopg.Connection[Any], target: sqlite3.Connection) -> None:
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns = [quote(str(field.column)) for field in fields]
    values = (
        AS_ON_SQLITE.get(field.get_internal_type(), "{}").format(column)
        for field, column in zip(fields, columns, strict=True)
    )
    with source.cursor(name="rows") as rows:
        rows.itersize = ROWS_AT_ONCE
        rows.execute(f"SELECT {', '.join(values)} FROM {quote(table)}")
        marks = ", ".join("?" * len(columns))
        target.executemany(f"INSERT INTO {quote(table)} ({', '.join(columns)}) VALUES ({marks})", rows)
    if key := model._meta.auto_field:
        # The last id ever given, which may be a deleted row's.
        [[last_id]] = source.execute(
            "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [quote(table), key.column]
        )
        target.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
        target.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, last_id or 0])
