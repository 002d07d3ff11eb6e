"""Reads and alters what is stored, without the code under test."""

import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import ConnectionHandler, connections

from tests.running_site import DATABASE_URL

on_sqlite = pytest.mark.skipif(bool(DATABASE_URL), reason="only for SQLite")
on_postgresql = pytest.mark.skipif(not DATABASE_URL, reason="needs PostgreSQL: use scripts/with-services")


def every_row(using="default"):
    """Each table's rows by their keys, as the site reads them."""
    rows = {
        model._meta.db_table: {
            row[model._meta.pk.attname]: row for row in model._base_manager.using(using).values()
        }
        for model in apps.get_models(include_auto_created=True)
    }
    assert {*rows, "django_migrations"} == set(connections[using].introspection.table_names())
    return rows


def every_row_in(file):
    other = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}})
    connections["other"] = other["default"]
    try:
        return every_row("other")
    finally:
        other.close_all()
        del connections["other"]


def check_same_rows(found, expected):
    """Fails with only what differs, which pytest's own report would cut off."""
    __tracebackhide__ = True
    if differing := [line for table in {*found, *expected} for line in differences(table, found, expected)]:
        pytest.fail("\n".join(sorted(differing)))


def differences(table, found, expected):
    ours, theirs = found.get(table, {}), expected.get(table, {})
    for key in {*ours, *theirs}:
        if key not in ours or key not in theirs:
            yield f"{table} {key}: {'missing' if key in theirs else 'extra'} {ours.get(key) or theirs[key]}"
            continue
        for column, value in ours[key].items():
            if value != theirs[key][column]:
                yield f"{table} {key}: {column} is {value!r}, not {theirs[key][column]!r}"


def layout_of(file):
    """Each table's columns, references and indexes, but for their order and the indexes' names."""
    with closing(sqlite3.connect(file)) as database:
        return {
            row
            for facts in (
                'name, type, "notnull", dflt_value, pk FROM tables, pragma_table_info(tbl_name)',
                '"from", "table", "to" FROM tables, pragma_foreign_key_list(tbl_name)',
                '"unique", partial, (SELECT group_concat(name) FROM pragma_index_info(list.name)) '
                "FROM tables, pragma_index_list(tbl_name) list",
            )
            for row in database.execute(
                "WITH tables AS (SELECT tbl_name FROM sqlite_master WHERE type = 'table') "
                f"SELECT tbl_name, {facts}"
            )
        }


def altered(backup, folder, statement, *parameters):
    """A copy of a backup, after a statement on its database."""
    file = folder / "altered.zip"
    with ZipFile(backup) as original, ZipFile(file, "w") as copy:
        database = original.extract("tapete.sqlite3", folder)
        with closing(sqlite3.connect(database)) as opened, opened:
            assert opened.execute(statement, parameters).rowcount
        copy.write(database, "tapete.sqlite3")
        copy.writestr("secret-key", original.read("secret-key"))
    return file
