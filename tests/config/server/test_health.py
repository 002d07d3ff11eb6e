import asyncio
import threading
import time
from datetime import timedelta

import httpx
import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from config.asgi import application
from config.server import heartbeat
from config.server.monitoring import diagnosis, health, metrics, probes
from config.server.postgresql.watch import Watch
from games.matches.models import Heartbeats, Match
from tests.tables import expert_to_move, let_time_pass


@pytest.fixture(autouse=True)
def fresh_eyes(transactional_db, monkeypatch):
    monkeypatch.setattr(health, "SECONDS_TO_SHARE", 0)
    for module in (health, metrics):
        monkeypatch.setattr(module, "doctor", diagnosis.Doctor())


def ask(method="GET", callers=1):
    async def all_at_once():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application)) as http:
            return await asyncio.gather(
                *(http.request(method, "http://any.test/healthz") for _ in range(callers))
            )

    return asyncio.run(all_at_once())


def verdict():
    [answer] = ask()
    return answer.status_code, answer.json()


def silence(*parts, seconds):
    Heartbeats.objects.update(**dict.fromkeys(parts, timezone.now() - timedelta(seconds=seconds)))


def test_a_site_with_no_worker_is_down_under_any_host_name_and_over_plain_http(settings):
    settings.SECURE_SSL_REDIRECT = True
    assert verdict() == (503, {"status": "down", "down": ["worker", "sweep"], "behind": []})
    assert ask()[0].headers["Cache-Control"] == "no-store"
    assert [ask(method)[0].status_code for method in ("HEAD", "POST")] == [503, 405]


def test_bots_that_are_behind_are_named_and_leave_the_site_in_service(make_user):
    match = expert_to_move(make_user())
    let_time_pass(30)
    Heartbeats.objects.update(worker=timezone.now())
    assert verdict() == (200, {"status": "ok", "down": [], "behind": ["bots"]})
    [gauge] = [each for each in metrics.SiteMetrics().collect() if each.name == "tapete_site_behind"]
    assert [(sample.labels, sample.value) for sample in gauge.samples] == [({"part": "bots"}, 1)]

    silence("worker", seconds=30)
    assert verdict() == (503, {"status": "down", "down": ["worker"], "behind": []})

    Match.objects.filter(pk=match.pk).delete()
    silence("worker", seconds=0)
    assert verdict() == (200, {"status": "ok", "down": [], "behind": []})


def test_a_database_that_takes_no_writes_is_blamed_until_those_who_waited_are_back(monkeypatch):
    def down_after(seconds):
        monkeypatch.setattr(heartbeat.pulse, "trying_since", time.monotonic() - seconds if seconds else None)
        return verdict()[1]["down"]

    let_time_pass(0)
    silence("worker", "sweep", seconds=5.5)
    assert down_after(3.5) == []
    silence("worker", "sweep", seconds=30)
    assert down_after(28) == down_after(0) == ["database"]
    silence("worker", "sweep", seconds=0)
    assert down_after(0) == []


def test_a_crowd_of_callers_shares_one_wait_though_everything_hangs(monkeypatch):
    back, asked = threading.Event(), []
    monkeypatch.setattr(probes, "SECONDS_TO_ANSWER", 0.1)
    for name in ("_disk_is_full", "_ask_database", "_layer_is_connected"):
        monkeypatch.setattr(diagnosis, name, probes.Probe(lambda: asked.append(1) or back.wait(60)))
    answers = ask(callers=300) + ask()
    back.set()
    assert {tuple(answer.json()["down"]) for answer in answers} == {("database", "channel layer")}
    assert len(asked) == 3


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL has a pool")
def test_a_pool_that_a_crowd_has_emptied_is_not_a_hung_database():
    let_time_pass(0)
    connection.close()
    held = [connection.pool.getconn() for _ in range(connection.pool.max_size)]
    try:
        assert "database" not in verdict()[1]["down"]
    finally:
        for each in held:
            connection.pool.putconn(each)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="tests/faults fills the embedded site's disk")
def test_a_full_disk_that_postgresql_reports_is_named(monkeypatch):
    watch = Watch()
    monkeypatch.setattr("config.server.postgresql.watch.watch", watch)
    monkeypatch.setattr(diagnosis, "watch", watch)
    with pytest.raises(OperationalError), connection.cursor() as cursor:
        cursor.execute("DO $$ BEGIN RAISE disk_full; END $$")
    assert verdict()[1]["down"] == ["disk"]
