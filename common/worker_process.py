"""A process that calls the functions it is sent: both the parent's handle on it, and its program.

`multiprocessing` and the pools built on it won't do. Their children import the main module, and so Django,
they outlive a parent that is killed, and the death of one breaks its whole pool.

pebble 5.2.3 also imports the main module, and killing one idle worker breaks its pool for good.
"""

import itertools
import multiprocessing.spawn
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NoReturn, TypeVar

from common.cores import use_any_core

Task = TypeVar("Task")
Result = TypeVar("Result")

# Enough that one long task leaves no job idle, and few enough that memory stays flat.
_TASKS_AHEAD_PER_JOB = 16


class WorkerProcess:
    """It answers calls in the order they were sent. Once it is dead, it raises BrokenProcessPool."""

    def __init__(self, *, niceness: int = 0) -> None:
        """What it prints goes to our standard error, so that our own output stays fit for a pipe."""
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-m", __name__, str(niceness)],
            # So that it finds this `games`, and not one in whichever folder the site was started from.
            cwd=Path(__file__).resolve().parents[1],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Out of Ctrl-C's reach. Not a new session, to which Linux would give a full share of the CPU.
            process_group=0,
        )
        use_any_core(self._process.pid)
        self._unanswered = 0

    @property
    def is_idle(self) -> bool:
        return not self._unanswered

    def send(self, function: Callable[..., object], *args: object) -> None:
        assert self._process.stdin
        call = pickle.dumps((function, args))
        self._unanswered += 1
        try:
            pickle.dump(call, self._process.stdin)
            self._process.stdin.flush()
        except OSError as error:
            raise BrokenProcessPool from error

    def receive(self) -> Any:
        """The next call's result. If the call raised, so does this."""
        assert self._process.stdout
        try:
            answer = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise BrokenProcessPool from error
        self._unanswered -= 1
        result, raised = pickle.loads(answer)
        if raised:
            raise raised
        return result

    def kill(self) -> None:
        """Safe from any thread."""
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self.kill()


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], *, jobs: int
) -> Generator[Result, None, None]:
    """Like `map`, in processes that can import all that this one can. Closing the generator ends them."""
    if jobs <= 1:
        yield from map(work, tasks)
        return
    surroundings = multiprocessing.spawn.get_preparation_data("job")
    del surroundings["authkey"]  # which refuses to be pickled
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(WorkerProcess())) for _ in range(jobs)]
        for worker in workers:
            worker.send(_adopt, surroundings)
        for worker in workers:
            worker.receive()
        asked: deque[WorkerProcess] = deque()
        for task, worker in zip(tasks, itertools.cycle(workers), strict=False):
            worker.send(work, task)
            asked.append(worker)
            if len(asked) >= jobs * _TASKS_AHEAD_PER_JOB:
                yield asked.popleft().receive()
        yield from (worker.receive() for worker in asked)


# The rest runs in the child.


def _adopt(surroundings: dict[str, Any]) -> None:
    """Take the parent's folder, path and main module, where a user's own bot may be."""
    # While this is set, a script with no `__main__` guard is refused, and does not start jobs without end.
    marks = vars(multiprocessing.current_process())
    marks["_inheriting"] = True
    multiprocessing.spawn.prepare(surroundings)
    del marks["_inheriting"]


def _serve(niceness: int) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no process groups
    if hasattr(os, "nice"):
        os.nice(niceness)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that a stray print can't garble an answer
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[calls], daemon=True).start()
    try:
        while True:
            pickle.dump(_answer(calls.get()), answers)
            answers.flush()
    finally:
        os._exit(1)


def _listen(calls: SimpleQueue[bytes]) -> None:
    """However the parent ends, the system closes its end of the pipe. That ends us, even in mid-call."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        function, args = pickle.loads(call)
        return pickle.dumps((function(*args), None))
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback can't be pickled
        return pickle.dumps((None, error))


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
