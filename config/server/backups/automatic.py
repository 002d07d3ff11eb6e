"""The daily backup: when it is due, making it out of play's way, and telling staff if it fails."""

import logging
import os
import shutil
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from pathlib import Path

import django
from django.conf import settings
from django.core.cache import cache
from django.core.management.base import CommandError
from django.db import connection
from django.urls import reverse
from filelock import FileLock, Timeout

from accounts.models import User
from accounts.notifications import inbox
from common.background import enqueue
from common.ratelimit import DAY, HOUR
from common.worker_process import WorkerProcess
from config.server.backups import archive, folder, rotation

logger = logging.getLogger(__name__)

#: What a backup always leaves free, for the site to go on playing.
SPARE_BYTES = 256 * 1024**2
#: Below play, yet with a share of a busy machine, or it might never finish.
NICENESS = 10

_ASKED, _FAILED, _TOLD = "backup:asked", "backup:failed", "backup:told"
_ABOUT = "backups"


def ask() -> None:
    """For one now. If the task is lost, the next tick makes it."""
    if cache.add(_ASKED, True, HOUR):
        enqueue("config.server.backups.tasks.back_up_if_due")


def is_asked_for() -> bool:
    return bool(cache.get(_ASKED))


def back_up_if_due() -> None:
    """Of the workers that share a data folder, one does it."""
    try:
        with FileLock(settings.DATA_DIR / "backup.lock", mode=0o600).acquire(blocking=False):
            for left_by_a_crash in folder.path().glob(f"{archive.UNFINISHED}{folder.AUTOMATIC}-*"):
                shutil.rmtree(left_by_a_crash)
            try:
                if _is_due():
                    _back_up()
                    _succeed()
            finally:
                rotation.rotate()
    except Timeout:
        pass
    except (CommandError, OSError) as error:
        _fail(error)


def _is_due() -> bool:
    if is_asked_for():
        return True
    return folder.status().is_due and not cache.get(_FAILED) and User.objects.exists()


def _back_up() -> None:
    rotation.make_room(needed := archive.room_needed() + SPARE_BYTES)
    archive.need_room(folder.path(), needed)
    connection.close()  # it would be held idle for minutes
    with closing(WorkerProcess(niceness=NICENESS)) as process:
        try:
            _call(process, os.chdir, Path.cwd())  # TAPETE_DATA_DIR may be relative
            _call(process, django.setup)
            file = folder.new_file(folder.AUTOMATIC)
            _call(process, _write, file, connection.settings_dict["NAME"], settings.SECRET_KEY)
        except BrokenProcessPool:
            raise CommandError("The backup's process was stopped, perhaps for lack of memory.") from None
        except CommandError:
            raise
        except Exception as error:  # staff must hear of a fault of ours too
            logger.exception("The backup met an unexpected error")
            raise CommandError(repr(error)) from None


def _call(process: WorkerProcess, function: Callable[..., object], *args: object) -> None:
    process.send(function, *args)
    process.receive()


def _write(file: Path, database: str, secret_key: str) -> None:
    """In the other process. It saves the key that the site runs with, even if its file has been lost."""
    connection.settings_dict["NAME"] = database
    settings.SECRET_KEY, settings.SECRET_KEY_IS_MISSING = secret_key, False
    archive.write(file)


def _succeed() -> None:
    folder.forget_failure()
    cache.delete_many([_ASKED, _FAILED, _TOLD])
    inbox.clear(_ABOUT)


def _fail(error: Exception) -> None:
    """It is tried again in an hour, and staff are told once a day."""
    logger.error("The backup failed: %s", error)
    no_room = isinstance(error, archive.NoRoom)
    with suppress(OSError):
        folder.note_failure("" if no_room else str(error))
    cache.set(_FAILED, True, HOUR)
    cache.delete(_ASKED)
    if not cache.get(_TOLD):
        staff = User.objects.filter(is_staff=True).values_list("pk", flat=True)
        inbox.notify(
            staff, "backup_failed", about=_ABOUT, url=reverse("admin:index"), facts={"no_room": no_room}
        )
        cache.set(_TOLD, True, DAY)
