"""Files that a power cut leaves either whole or absent, and whether the disk has room for more."""

import errno
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

#: About what SQLite writes for one move.
MIN_ROOM = 64 * 1024


def move(finished: Path, place: Path) -> None:
    _sync(finished, os.O_RDWR)
    finished.replace(place)
    if sys.platform != "win32":  # which can't open a folder
        try:
            _sync(place.parent, os.O_RDONLY)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.EACCES):  # nor can some shared drives sync one
                raise


def write(file: Path, text: str) -> None:
    draft = file.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    move(draft, file)


def is_full(folder: Path) -> bool:
    """It tries a write, because free space tells nothing of a quota or of a limit on the process."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(os.urandom(MIN_ROOM))  # zeros might be compressed away
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return False


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # where fsync stops at the drive's own cache
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
