"""Keeps an error that repeats from flooding the log: the first is written in full, and the rest counted."""

import logging
import re
import threading
import time
import traceback
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TextIO

from django.db import OperationalError

from config.server.monitoring.logs import scrub

SECONDS_BETWEEN_COUNTS = 60
MAX_KINDS = 500
MAX_QUOTED = 300

_VARYING = re.compile(
    r"""
    \b[0-9a-f]{8}-[0-9a-f-]{27}\b                     # a task's id
    | \b(?=[^\W_]{16}\b)(?!(?:[A-Z][a-z]{2,})+\b)\w+  # a match's id, unlike a ClassName of its length
    | \b(?:0x[0-9a-f]+|[a-f]*\d[0-9a-f]*)\b           # a number or an address
    """,
    re.VERBOSE,
)


@dataclass
class _Repeats:
    logger: str
    level: int
    count: int = 0
    latest: str = ""


class RepeatsHandler(logging.StreamHandler):  # type: ignore[type-arg]
    def __init__(self, stream: TextIO | None = None) -> None:
        super().__init__(stream)
        self._kinds: dict[Hashable, _Repeats] = {}
        self._counting = False

    def emit(self, record: logging.LogRecord) -> None:
        try:
            if record.levelno < logging.WARNING:
                super().emit(record)
            elif repeats := self._recall(_kind_of(record), record):
                repeats.count += 1
                repeats.latest = _opening(record.getMessage())
            else:
                super().emit(self._without_known_outage(record))
        except Exception:
            self.handleError(record)

    def write_counts(self) -> None:
        """An error that has stopped is forgotten, so it is written in full if it returns."""
        self.acquire()
        try:
            self._kinds = {kind: repeats for kind, repeats in self._kinds.items() if repeats.count}
            for repeats in self._kinds.values():
                self._write_count(repeats)
        finally:
            self.release()

    def close(self) -> None:
        self.write_counts()
        super().close()

    def _recall(self, kind: Hashable, record: logging.LogRecord) -> _Repeats | None:
        """None for a new kind, which is known from then on."""
        repeats = self._kinds.pop(kind, None)
        self._kinds[kind] = repeats or _Repeats(record.name, record.levelno)  # the latest goes last
        if len(self._kinds) > MAX_KINDS:
            self._write_count(self._kinds.pop(next(iter(self._kinds))))
        if not self._counting:
            self._counting = True
            threading.Thread(target=self._keep_counting, name="log counts", daemon=True).start()
        return repeats

    def _without_known_outage(self, record: logging.LogRecord) -> logging.LogRecord:
        """A database that is down fails everywhere, and a traceback from each place would tell no more."""
        error = record.exc_info[1] if record.exc_info else None
        if not (
            isinstance(error, OperationalError) and self._recall(hash(_VARYING.sub("", str(error))), record)
        ):
            return record
        brief = {"msg": f"{record.getMessage()}: {error!r}", "args": None, "exc_info": None, "exc_text": None}
        return logging.makeLogRecord(vars(record) | brief)

    def _keep_counting(self) -> None:
        while True:
            time.sleep(SECONDS_BETWEEN_COUNTS)
            self.write_counts()

    def _write_count(self, repeats: _Repeats) -> None:
        if count := repeats.count:
            repeats.count = 0
            text = f"{count} more like this: {repeats.latest}"
            record = logging.LogRecord(repeats.logger, repeats.level, "", 0, text, None, None)
            record.fields = {"repeats": count}
            super().emit(record)


def _kind_of(record: logging.LogRecord) -> Hashable:
    """Two records are of a kind if they differ only in ids and numbers, and were raised by the same lines."""
    parts: list[Hashable] = [record.name, record.levelno, _VARYING.sub("", record.getMessage())]
    error = record.exc_info[1] if record.exc_info else None
    for cause in (error, error and (error.__cause__ or error.__context__)):
        if cause is not None:
            lines = [
                (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(cause.__traceback__)
            ]
            parts += [type(cause), _VARYING.sub("", str(cause)), *lines]
    return hash(tuple(parts))


def _opening(message: str) -> str:
    """Cleaned first, since a secret that was cut short would no longer be recognised."""
    return scrub(message).partition("\n")[0][:MAX_QUOTED]
