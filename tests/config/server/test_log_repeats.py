import io
import json
import logging
import random
import string
import uuid

import pytest
from django.db import OperationalError

from config.server.monitoring import repeats
from config.server.monitoring.logs import JsonFormatter
from tests.running_site import wait_until


class Log:
    def __init__(self):
        self.text = io.StringIO()
        self.handler = repeats.RepeatsHandler(self.text)
        self.handler.setFormatter(JsonFormatter())

    def logger(self, name="tables"):
        logger = logging.Logger(name)
        logger.addHandler(self.handler)
        return logger

    @property
    def lines(self):
        return [json.loads(line) for line in self.text.getvalue().splitlines()]


@pytest.fixture
def log():
    return Log()


def fail(logger, error, match_id="x"):
    try:
        raise error
    except Exception:
        logger.exception("A move failed in match %s", match_id)


def test_an_error_is_written_once_and_then_counted_whatever_its_ids(log):
    rng = random.Random(1)
    for number in range(1000):
        match_id = "".join(rng.choices(string.ascii_letters + string.digits, k=16))
        task_id = uuid.UUID(int=rng.getrandbits(128))
        fail(log.logger(), OSError(f"Task {task_id} at {hex(number * 977)} after {number} s"), match_id)
    log.handler.write_counts()
    first, count = log.lines
    assert "Traceback" in first["exception"]
    assert count["message"] == f"999 more like this: A move failed in match {match_id}"
    assert (count["level"], count["logger"], count["repeats"]) == ("ERROR", "tables", 999)


def test_no_error_hides_a_different_one(log):
    logger = log.logger()
    for _ in range(3):
        fail(logger, OSError("disk is full"))
        fail(logger, OSError("database is locked"))
        fail(logger, KeyError("disk is full"))
        fail(log.logger("other"), OSError("disk is full"))
        try:
            raise OSError("disk is full")
        except OSError:
            logger.exception("A move failed in match %s", "x")
        for name in ("OperationalError", "ProgrammingError"):  # each as long as a match's id
            logger.warning("No heartbeat: %s", name)
    assert len(log.lines) == 7


def test_counts_come_by_themselves(log, monkeypatch):
    monkeypatch.setattr(repeats, "SECONDS_BETWEEN_COUNTS", 0.2)
    wait_until(lambda: log.logger().warning("No relay") or "repeats" in log.lines[-1])


def test_an_error_that_stopped_is_written_in_full_when_it_returns(log):
    for _ in range(2):
        fail(log.logger(), OSError())
        log.handler.write_counts()
    assert ["exception" in line for line in log.lines] == [True, True]


def test_the_oldest_kind_makes_room_and_its_count_is_kept(log, monkeypatch):
    monkeypatch.setattr(repeats, "MAX_KINDS", 2)
    for text in ("one", "one", "two", "three", "one"):
        log.logger().warning(text)
    assert [line["message"] for line in log.lines] == ["one", "two", "1 more like this: one", "three", "one"]


def test_every_request_is_logged(log):
    for _ in range(3):
        log.logger().info("GET /")
    assert len(log.lines) == 3


def test_an_outage_has_one_traceback_and_a_line_for_each_place_that_meets_it(log):
    for name in ("sweep", "bots", "sweep"):
        fail(log.logger(name), OperationalError("disk is full"))
    fail(log.logger("bots"), OperationalError("no such table"))
    assert ["exception" in line for line in log.lines] == [True, False, True]
    assert log.lines[1]["message"] == "A move failed in match x: OperationalError('disk is full')"
