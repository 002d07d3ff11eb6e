"""What a command needs before it can run."""

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from filelock import AcquireReturnProxy, FileLock, Timeout

from config.runtime import versions


def need_data_folder() -> AcquireReturnProxy:
    """Keep `serve` and `restore` out of the data folder, until the `with` block ends."""
    try:
        return FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Tapete is already running on the data folder {settings.DATA_DIR}. Stop it first."
        ) from None


def need_database() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        raise CommandError(f"Can't reach the database: {error}") from None


def need_services() -> None:
    if not settings.REDIS_URL:
        raise CommandError(
            "Separate processes talk through Redis: set REDIS_URL, or run the whole site with `tapete serve`."
        )
    need_database()
    applied = versions.applied()
    versions.refuse_newer(applied, what="database")
    if versions.is_behind(applied):
        raise CommandError("The database is not up to date: run `tapete migrate` first.")
    connection.close()
