import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from config.celery import QUEUES, app
from config.server.workers.queue_pool import QueuePool


@pytest.fixture
def lanes():
    pool = QueuePool(limit=sum(QUEUES.values()))
    yield pool
    pool.on_stop()


def give(lanes, queue, task, *, name="task", expires=None, **callbacks):
    request = {"delivery_info": {"routing_key": queue}, "expires": expires and expires.isoformat()}
    return lanes.on_apply(lambda *_: task(), (name, "id", request), {}, **{"callback": bool, **callbacks})


@pytest.mark.parametrize("free", QUEUES)
def test_no_backlog_takes_another_queues_threads(lanes, free):
    release, ran = threading.Event(), threading.Event()
    for queue in QUEUES.keys() - {free}:
        for _ in range(lanes.limit):
            give(lanes, queue, release.wait)
    give(lanes, free, ran.set)
    try:
        assert ran.wait(30)
    finally:
        release.set()


def test_a_tick_that_expired_in_line_is_acknowledged_and_not_run(lanes):
    ran, accepted = [], []
    for seconds in (-1, 600):
        give(
            lanes,
            "chores",
            lambda seconds=seconds: ran.append(seconds),
            expires=timezone.now() + timedelta(seconds=seconds),
            accept_callback=lambda *_: accepted.append(True),
        ).get()
    assert (ran, len(accepted)) == ([600], 2)


def test_only_the_sweep_goes_to_the_clocks():
    app.loader.import_default_modules()
    queues = {
        name: app.amqp.router.route(task._get_exec_options(), name)["queue"].name
        for name, task in app.tasks.items()
    }
    assert [name for name, queue in queues.items() if queue == "clocks"] == ["games.matches.tasks.sweep"]


def test_a_bots_turn_is_handed_over_while_every_thread_is_busy(lanes):
    release, ran = threading.Event(), []
    for _ in range(lanes.limit):
        give(lanes, "thinking", release.wait)
    give(lanes, "thinking", lambda: ran.append(True), name="games.matches.tasks.play_site_turn")
    handed_over = list(ran)
    release.set()
    assert handed_over
