"""What a part of the site needs before it can run in a process of its own."""

from django.conf import settings
from django.core.management.base import CommandError
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor


def need_database() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        raise CommandError(f"Can't reach the database: {error}") from None


def need_services() -> None:
    if not settings.REDIS_URL:
        raise CommandError(
            "Separate processes talk through Redis: set REDIS_URL, or run the whole site with `tapete serve`."
        )
    need_database()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database is not up to date: run `tapete migrate` first.")
    connection.close()
