"""The `backups` folder: what it holds, and how the last try went.

The files are the truth, and not rows, which a restore would take back in time.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext

EVERY = timedelta(days=1)
#: A day, and time for a few more tries.
STALE_AFTER = timedelta(hours=30)

AUTOMATIC = "automatic"
_NAME = re.compile(rf"({AUTOMATIC}|tapete|before-[a-z]+)-\d{{4}}-\d\d-\d\d-\d{{6}}(-\d+)?\.zip")


@dataclass(frozen=True, slots=True)
class Saved:
    """A backup gets its name only once it has been checked."""

    path: Path
    made_at: datetime
    size: int

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def is_automatic(self) -> bool:
        return self.name.startswith(AUTOMATIC)

    @property
    def is_in_the_future(self) -> bool:
        """The clock has been set back since. A shared disk's own may be a little ahead."""
        return self.made_at > timezone.now() + timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Failure:
    at: datetime
    #: What `tapete backup` would have printed. Empty if the disk had no room.
    detail: str

    @property
    def message(self) -> str:
        if not self.detail:
            return gettext("The backup failed, because the disk has too little room.")
        return gettext("The backup failed.")


@dataclass(frozen=True, slots=True)
class Status:
    #: The newest first.
    backups: list[Saved]
    #: Only if no backup has been made since.
    failure: Failure | None

    @property
    def last_good(self) -> Saved | None:
        return next((backup for backup in self.backups if not backup.is_in_the_future), None)

    @property
    def is_due(self) -> bool:
        return self._has_none_within(EVERY)

    @property
    def is_stale(self) -> bool:
        return self._has_none_within(STALE_AFTER)

    def _has_none_within(self, period: timedelta) -> bool:
        return not self.last_good or timezone.now() - self.last_good.made_at > period


def path() -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def dated(name: str) -> str:
    return f"{name}-{timezone.localtime():%Y-%m-%d-%H%M%S}"


def new_file(name: str, place: Path | None = None) -> Path:
    stem = dated(name)
    files = ((place or path()) / f"{stem}{f'-{n}' if n > 1 else ''}.zip" for n in count(1))
    return next(file for file in files if not file.exists())


def status() -> Status:
    backups, failure = saved(), _failure()
    mended = failure and any(failure.at < backup.made_at <= timezone.now() for backup in backups)
    return Status(backups, None if mended else failure)


def saved() -> list[Saved]:
    found = []
    for file in settings.DATA_DIR.glob("backups/*.zip"):
        if _NAME.fullmatch(file.name):
            with suppress(FileNotFoundError):  # it has just been rotated
                found.append(Saved(file, _written_at(file), file.stat().st_size))
    return sorted(found, key=lambda backup: (backup.made_at, backup.name), reverse=True)


def note_failure(detail: str) -> None:
    _failure_file().write_text(detail, encoding="utf-8")


def forget_failure() -> None:
    _failure_file().unlink(missing_ok=True)


def _failure() -> Failure | None:
    try:
        return Failure(_written_at(_failure_file()), _failure_file().read_text(encoding="utf-8"))
    except FileNotFoundError:
        return None


def _failure_file() -> Path:
    folder: Path = settings.DATA_DIR
    return folder / "backup-failure.txt"


def _written_at(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)
