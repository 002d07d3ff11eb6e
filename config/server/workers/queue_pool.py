"""A Celery pool in which each queue has threads of its own, so that none can fill another's."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import datetime
from typing import Any

from celery.concurrency.base import BasePool, apply_target
from celery.concurrency.thread import ApplyResult
from django.db import close_old_connections
from django.utils import timezone

from config.celery import INSTANT_TASKS, QUEUES, app
from config.server.stopping import SECONDS_TO_FINISH

_SKIPPED = (False, None, 0)  # as Celery's tracer answers: whether it failed, its result and its time


class QueuePool(BasePool):  # type: ignore[misc]
    signal_safe = False
    body_can_be_buffer = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._threads = {queue: ThreadPoolExecutor(count, queue) for queue, count in QUEUES.items()}
        self._unfinished: set[Future[None]] = set()

    def on_apply(
        self,
        target: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        callback: Callable[..., Any] | None = None,
        accept_callback: Callable[..., Any] | None = None,
        **options: Any,
    ) -> ApplyResult | None:
        name, _task_id, request, *_body = args

        def run() -> None:
            # Celery looks at the expiry only before the wait for a thread.
            expired = request.get("expires") and datetime.fromisoformat(request["expires"]) < timezone.now()
            try:
                apply_target(
                    (lambda *_: _SKIPPED) if expired else target, args, kwargs, callback, accept_callback
                )
            finally:
                close_old_connections()

        if name in INSTANT_TASKS:
            run()
            return None
        threads = self._threads.get(request["delivery_info"]["routing_key"])
        future = (threads or self._threads[app.conf.task_default_queue]).submit(run)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return ApplyResult(future)

    def on_stop(self) -> None:
        """Whatever doesn't finish in time has a row, from which it is queued again."""
        for threads in self._threads.values():
            threads.shutdown(wait=False, cancel_futures=True)
        wait(self._unfinished.copy(), timeout=SECONDS_TO_FINISH)
