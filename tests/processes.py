"""Starts other processes, and looks at them through Linux's /proc."""

import subprocess
from contextlib import suppress
from pathlib import Path


def run(command, *, check=True, **how):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **how)
    assert done.returncode == 0 or not check, done.stderr
    return done


def spawn(command, log_file, **how):
    with log_file.open("a") as log:
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **how)


def children_of(pid):
    others = (int(folder.name) for folder in Path("/proc").glob("[0-9]*"))
    return [other for other in others if _state_and_parent(other)[1] == pid]


def open_files(pid):
    found = []
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            found.append(str(link.readlink()))
    return found


def is_running(pid):
    """An orphan that has ended stays listed, as a zombie, until init gets round to it."""
    return _state_and_parent(pid)[0] not in (None, "Z")


def _state_and_parent(pid):
    try:
        state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except (FileNotFoundError, ProcessLookupError):
        return None, None
    return state, int(parent)
