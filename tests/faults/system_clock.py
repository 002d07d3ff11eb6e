"""A wall clock that a test sets, for the processes that it starts. libfaketime leaves the machine's alone."""

import os
import time
from pathlib import Path

import pytest

LIBRARY = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
# libfaketime 0.9.10 spoils the system call behind Python's sleep, so the processes wait by another.
SLEEP = "import select, time\ntime.sleep = lambda seconds: select.select([], [], [], seconds)\n"


class SystemClock:
    def __init__(self, folder):
        if LIBRARY is None:
            (pytest.fail if os.environ.get("TAPETE_TEST_STRICT") else pytest.skip)("needs libfaketime")
        (folder / "sitecustomize.py").write_text(SLEEP)
        self._file = folder / "offset"
        self._offset = 0
        self.step(0)
        self.env = {
            "LD_PRELOAD": str(LIBRARY),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "NO_FAKE_STAT": "1",
            "PYTHONPATH": str(folder),
        }

    def step(self, seconds):
        self._offset += round(seconds)
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{self._offset:+d}\n")
        draft.replace(self._file)

    def set(self, moment):
        self.step(moment.timestamp() - time.time() - self._offset)
