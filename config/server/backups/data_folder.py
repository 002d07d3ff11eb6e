"""Puts a backup's files in the data folder. What was there is set aside, never deleted."""

import sqlite3
from pathlib import Path
from tempfile import mkdtemp

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from accounts.models import User
from config import disk
from config.server.backups import archive, folder, snapshot


def restore_database(backup: archive.Backup, *, replace: bool) -> Path | None:
    """Gives the folder to which the earlier database and key went, if there was one."""
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    if not replace and _is_in_use(database):
        raise CommandError(
            f"There is a site in {database.parent} already. To set it aside and put the backup in its place, "
            "add --replace."
        )
    # A log that was left behind would be played into the restored database, and ruin it.
    files = [Path(f"{database}{end}") for end in ("", "-wal", "-shm", "-journal")]
    earlier = [file for file in files if file.exists()]
    aside = _set_aside(earlier) if earlier else None
    _write_key(settings.DATA_DIR, backup.secret_key)
    disk.move(backup.database, database)
    return aside


def restore_key(backup: archive.Backup) -> None:
    if backup.secret_key != settings.SECRET_KEY and (settings.DATA_DIR / archive.DATABASE).exists():
        _set_aside([])
    _write_key(settings.DATA_DIR, backup.secret_key)


def _is_in_use(database: Path) -> bool:
    if not (database.exists() and database.stat().st_size):
        return False
    try:
        with snapshot.reading(database) as site:
            return site.execute(f"SELECT 1 FROM {User._meta.db_table}").fetchone() is not None
    except sqlite3.Error:
        return True  # it is damaged, and may be all that is left of somebody's site


def _set_aside(files: list[Path]) -> Path:
    """Files, and not a backup, because the database may be too damaged to read."""
    aside = Path(mkdtemp(dir=folder.path(), prefix=folder.dated("replaced") + "-"))
    if not settings.SECRET_KEY_IS_MISSING:
        _write_key(aside, settings.SECRET_KEY)
    for file in files:
        file.replace(aside / file.name)
    return aside


def _write_key(place: Path, key: str) -> None:
    if key:
        disk.write(place / archive.SECRET_KEY, key)
