"""A backup is a zip file that holds a site's secret key, and its database as SQLite, whichever it runs on.

The logo and the key that signs pushes are in the database.
"""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import psycopg
from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError

from config import disk
from config.server import versions
from config.server.backups import snapshot
from config.server.backups.snapshot import reading

DATABASE, SECRET_KEY = "tapete.sqlite3", "secret-key"
UNFINISHED = ".unfinished-"
#: For each byte of the database: its copy, and the zip of that.
ROOM_A_BYTE = 1.5

#: A wrong byte in a zip's headers can pass for a password, or for an unknown method or version.
_DAMAGE = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, sqlite3.Error, zlib.error)


class NoRoom(CommandError):
    pass


@dataclass(frozen=True, slots=True)
class Backup:
    """Unpacked, checked, and migrated to this version."""

    database: Path
    #: Empty if the command that made it did not have the site's key.
    secret_key: str


def room_needed() -> int:
    with _explaining_database_errors():
        return int(snapshot.expected_size() * ROOM_A_BYTE)


def need_room(place: Path, needed: int) -> None:
    if needed > (free := shutil.disk_usage(place).free):
        raise NoRoom(f"A backup needs {needed / 1e6:,.0f} MB free in {place}, which has {free / 1e6:,.0f}.")


def write(file: Path) -> None:
    """Back the site up as it is at one instant. `file` appears only once it has been read back whole."""
    if file.exists():
        raise CommandError(f"{file} exists already, and a backup never overwrites a file.")
    try:
        need_room(file.parent, room_needed())
        with (
            TemporaryDirectory(dir=file.parent, prefix=f"{UNFINISHED}{file.stem}-") as scratch,
            _explaining_database_errors(),
        ):
            database, packed = Path(scratch, DATABASE), Path(scratch, file.name + ".part")
            snapshot.take(database)
            _check(database)
            _pack(database, packed)
            database.unlink()  # first, so that the disk need never store it
            disk.move(packed, file)
    except OSError as error:
        problem = NoRoom if error.errno in (errno.ENOSPC, errno.EDQUOT) else CommandError
        raise problem(f"Can't write {file}: {error.strerror}.") from None


def _pack(database: Path, packed: Path) -> None:
    packed.touch(mode=0o600)
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.write(database, DATABASE)
        archive.writestr(SECRET_KEY, "" if settings.SECRET_KEY_IS_MISSING else settings.SECRET_KEY)
    with ZipFile(packed) as archive:
        if damaged := archive.testzip():
            raise BadZipFile(f"{damaged} did not read back as it was written")


@contextmanager
def _explaining_database_errors() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, DatabaseError, psycopg.Error, sqlite3.Error, zlib.error) as error:
        is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        raise (NoRoom if is_full else CommandError)(f"Can't back the database up: {error}.") from None


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[Backup]:
    """For the holder of the data folder's lock. From there the database can be renamed into place."""
    for left_by_a_crash in settings.DATA_DIR.glob(".restoring-*"):
        shutil.rmtree(left_by_a_crash)
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restoring-") as scratch:
        try:
            with ZipFile(file) as archive:
                backup = Backup(Path(archive.extract(DATABASE, scratch)), archive.read(SECRET_KEY).decode())
            _check(backup.database)
            with reading(backup.database) as database:
                applied = set(database.execute("SELECT app, name FROM django_migrations"))
        except _DAMAGE as error:
            raise CommandError(
                f"This is not a whole backup made by `tapete backup`: {error}. Nothing was changed."
            ) from None
        versions.refuse_newer(applied, what="backup")
        if versions.is_behind(applied):
            _migrate(Path(scratch))
        yield backup


def _check(database: Path) -> None:
    with reading(database) as copy:
        [verdict] = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)


def _migrate(folder: Path) -> None:
    """In a process of its own, because data migrations act on the default database, whichever is named."""
    done = subprocess.run(
        [sys.executable, "-m", "django", "migrate", "--no-backup", "--no-input"],
        env=os.environ
        | {"DJANGO_SETTINGS_MODULE": "config.settings", "TAPETE_DATA_DIR": str(folder), "DATABASE_URL": ""},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise CommandError(f"The backup can't be brought up to date. Nothing was changed.\n{done.stderr}")
