"""Whether stored data is older or newer than this code, going by the migrations applied to it."""

from collections.abc import Set
from functools import cache

from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migrations = Set[tuple[str, str]]


def applied() -> Migrations:
    return set(MigrationRecorder(connection).applied_migrations())


def is_behind(migrations: Migrations) -> bool:
    return not _known() <= migrations


def unknown(migrations: Migrations) -> Migrations:
    return migrations - _known()


def refuse_newer(migrations: Migrations, *, what: str) -> None:
    """Django would carry on, with tables and columns that this code knows nothing about."""
    if newer := unknown(migrations):
        raise CommandError(
            f"The {what} is from a newer version of Tapete (it has the migration {'.'.join(min(newer))}). "
            "Upgrade Tapete first. Nothing was changed."
        )


@cache
def _known() -> Migrations:
    return set(MigrationLoader(None).disk_migrations)
