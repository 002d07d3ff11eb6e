"""Shares work among processes that stop the moment they are no longer wanted."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.connection import Connection
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

# Enough that one long task leaves no job idle, and few enough that memory stays flat.
_TASKS_AHEAD_PER_JOB = 16


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], *, jobs: int
) -> Generator[Result, None, None]:
    """Like `map`. Raises BrokenProcessPool if a process dies."""
    if jobs <= 1:
        yield from map(work, tasks)
        return
    context = multiprocessing.get_context("spawn")
    watched, lifeline = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, initializer=_live_while_open, initargs=(watched,))
    # The lifeline closes first, so the pool never waits for a task that is under way.
    with watched, pool, lifeline:
        pending: deque[Future[Result]] = deque()
        for task in tasks:
            pending.append(pool.submit(work, task))
            if len(pending) >= jobs * _TASKS_AHEAD_PER_JOB:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        pool.shutdown()


def _live_while_open(watched: Connection) -> None:
    """Leave Ctrl-C to the parent, and end when it closes the pipe or is killed."""

    def watch() -> None:
        try:
            watched.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
