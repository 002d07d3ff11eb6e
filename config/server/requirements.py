"""What a command needs before it can run."""

from contextlib import AbstractContextManager

import psycopg
import redis
from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from config import disk, environment
from config.server import versions

SECONDS_TO_CONNECT = 5


def need_data_folder() -> AbstractContextManager[object]:
    """Keep `serve` and `restore` out of the data folder, until the `with` block ends."""
    try:
        return FileLock(settings.DATA_DIR / "serve.lock", mode=0o600).acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Tapete is already running on the data folder {settings.DATA_DIR}. Stop it first."
        ) from None


def need_database() -> None:
    try:
        if connection.vendor == "postgresql":
            # Past the pool, which would try for ten seconds and then not say what went wrong.
            options = {"connect_timeout": SECONDS_TO_CONNECT, **connection.get_connection_params()}
            psycopg.connect(**options).close()
        connection.ensure_connection()
    except (DatabaseError, psycopg.Error) as error:
        raise CommandError(f"Can't reach the database (DATABASE_URL): {error}") from None


def need_secret_key() -> None:
    """A new site is given a key. One that has lost its key is not, since the old one may yet be found."""
    if not settings.SECRET_KEY_IS_MISSING:
        return
    if versions.applied() and not environment.secret_key(settings.DATA_DIR):
        raise CommandError(
            f"This site's secret key is missing: there is none in {settings.DATA_DIR / 'secret-key'}, and "
            "TAPETE_SECRET_KEY is not set. Put the file back (each backup's zip has it), or set the variable "
            "as it was. If the key is gone for good, run `tapete new_secret_key`: everyone is logged out, "
            "and guests lose their matches."
        )
    keep_secret_key()


def keep_secret_key() -> None:
    """Store the key that the settings made up. The lock lets processes that start together agree on one."""
    with FileLock(settings.DATA_DIR / "secret-key.lock", mode=0o600):
        if not (key := environment.secret_key(settings.DATA_DIR)):
            disk.write(settings.DATA_DIR / "secret-key", key := settings.SECRET_KEY)
    settings.SECRET_KEY, settings.SECRET_KEY_IS_MISSING = key, False


def need_redis() -> None:
    if not settings.REDIS_URL:
        return
    try:
        with redis.Redis.from_url(settings.REDIS_URL, socket_timeout=SECONDS_TO_CONNECT) as server:
            server.ping()
    except redis.RedisError as error:
        raise CommandError(f"Can't reach Redis (REDIS_URL): {error}") from None


def need_services() -> None:
    if not settings.REDIS_URL:
        raise CommandError(
            "Separate processes talk through Redis: set REDIS_URL, or run the whole site with `tapete serve`."
        )
    need_database()
    need_redis()
    applied = versions.applied()
    versions.refuse_newer(applied, what="database")
    if versions.is_behind(applied):
        raise CommandError("The database is not up to date: run `tapete migrate` first.")
    need_secret_key()
    connection.close()
