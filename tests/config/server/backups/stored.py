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
    """Each table's rows, as the site reads them."""
    rows = {
        model._meta.db_table: list(model._base_manager.using(using).order_by("pk").values())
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
