"""The program of a thinking process: pickled calls come in, and their results go out. It has no Django."""

import os
import pickle
import sys
import threading
import traceback
from queue import SimpleQueue


def main(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that a stray print can't garble an answer
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[calls], daemon=True).start()
    try:
        while True:
            answers.write(_answer(calls.get()))
            answers.flush()
    finally:
        os._exit(1)


def _listen(calls: SimpleQueue[bytes]) -> None:
    """However the site ends, the system closes its end of the pipe. That ends us, even in mid-thought."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        function, args = pickle.loads(call)
        return pickle.dumps((function(*args), None))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


if __name__ == "__main__":
    main(int(sys.argv[1]))
