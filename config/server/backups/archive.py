"""A backup is a zip file that holds a site's SQLite database and its secret key."""

import os
import shutil
import sqlite3
import subprocess
import sys
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from config import disk
from config.server import versions

DATABASE, SECRET_KEY = "tapete.sqlite3", "secret-key"


@dataclass(frozen=True, slots=True)
class Backup:
    """Unpacked, checked, and migrated to this version."""

    database: Path
    #: Empty if the command that made it did not have the site's key.
    secret_key: str


def own_folder() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def dated(name: str) -> str:
    return f"{name}-{timezone.localtime():%Y-%m-%d-%H%M%S}"


def write(file: Path) -> None:
    """Back the site up as it is at one instant. `file` appears only once it is whole."""
    if file.exists():
        raise CommandError(f"{file} exists already, and a backup never overwrites a file.")
    try:
        with TemporaryDirectory(dir=file.parent, prefix=".unfinished-") as scratch:
            snapshot, packed = Path(scratch, DATABASE), Path(scratch, file.name + ".part")
            with reading(Path(connection.settings_dict["NAME"])) as site:
                site.execute("SELECT 1 FROM sqlite_master")  # else VACUUM blames the copy for any damage
                # A plain copy would miss what is still in the write-ahead log. This holds up no writer.
                site.execute("VACUUM INTO ?", [str(snapshot)])
            _check(snapshot)
            packed.touch(mode=0o600)
            with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
                archive.write(snapshot, DATABASE)
                archive.writestr(SECRET_KEY, "" if settings.SECRET_KEY_IS_MISSING else settings.SECRET_KEY)
            disk.move(packed, file)
    except OSError as error:
        raise CommandError(f"Can't write {file}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise CommandError(f"Can't back the database up: {error}.") from None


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
        except (BadZipFile, EOFError, KeyError, UnicodeError, sqlite3.Error, zlib.error) as error:
            raise CommandError(
                f"This is not a whole backup made by `tapete backup`: {error}. Nothing was changed."
            ) from None
        versions.refuse_newer(applied, what="backup")
        if versions.is_behind(applied):
            _migrate(Path(scratch))
        yield backup


def reading(database: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True))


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
