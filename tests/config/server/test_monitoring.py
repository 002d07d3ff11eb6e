"""Metrics and health, and one site run as a club would on its own network."""

import json
import os
import re
import signal
import socket
import subprocess
import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from ifaddr import IP, Adapter
from prometheus_client.parser import text_string_to_metric_families

from config.celery import QUEUES, app
from config.server.monitoring import metrics, probes
from config.server.web import network
from games.matches.models import Match, SlowClock
from tests.clients import Program, start, whose_turn
from tests.conftest import redis_slot
from tests.running_site import MANAGE, ROOT, Site, free_port, http, wait_until
from tests.tables import expert_to_move, let_time_pass, start_match


def by_name(families):
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_the_sites_figures_come_from_the_database_and_the_broker(transactional_db, make_user):
    def read():
        return by_name(metrics.SiteMetrics().collect())

    let_time_pass(0)
    late, _ = (start_match([make_user(), make_user()]) for _ in range(2))
    start_match([make_user(), make_user()], clock=SlowClock(3))
    before = read()
    assert before["tapete_site_live_tables", "escoba", "playing"] == 2
    assert before["tapete_site_live_tables", "mentiroso", "playing"] == 0
    assert before["tapete_site_sweep_lag_seconds",] == 0
    assert before["tapete_site_up", "database"] == 1

    Match.objects.filter(pk=late.pk).update(due_at=timezone.now() - timedelta(minutes=10))
    app.send_task("games.web.replay.tasks.review_piece")
    after = read()
    assert 600 <= after["tapete_site_sweep_lag_seconds",] < 900
    assert after["tapete_site_queue_depth", "reviews"] > before["tapete_site_queue_depth", "reviews"]


def test_a_probe_does_not_wait_for_a_service_that_hangs(monkeypatch):
    monkeypatch.setattr(probes, "SECONDS_TO_ANSWER", 0.05)
    back, asked = threading.Event(), []
    probe = probes.Probe(lambda: asked.append(1) or back.wait(60))
    assert [probe(), probe(), probe()] == [None] * 3
    back.set()
    assert wait_until(probe)
    assert len(asked) <= 2  # those that gave up did not pile up behind the first


def test_phones_are_given_the_address_of_a_real_network(monkeypatch):
    ips = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": "192.168.1.20"}
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in ips.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    with socket.socket() as everywhere, socket.create_server(("127.0.0.1", 0)) as here:
        assert network.addresses(everywhere) == ["http://192.168.1.20:0"]
        assert network.addresses(here) == []


@pytest.fixture
def watched_site(tmp_path, django_db_blocker):
    site = Site(tmp_path, slot=redis_slot(1))
    site.metrics_port = free_port()
    command = ["serve", "--port", str(site.port), "--metrics", str(site.metrics_port)]
    env = {**site.env, "TAPETE_LOG_FORMAT": "json", "TAPETE_LOG_REQUESTS": "on"}
    with site.log_file.open("w") as log:
        site.processes["serve"] = subprocess.Popen(
            [*MANAGE, *command], env=env, stdout=subprocess.DEVNULL, stderr=log
        )
    try:
        wait_until(site._healthy, seconds=90)
        with site.watched(django_db_blocker):
            yield site
    finally:
        site.__exit__()


def test_a_running_site_counts_its_play_on_a_private_port(watched_site, make_user):
    site = watched_site

    def scrape():
        text = http.get(f"http://127.0.0.1:{site.metrics_port}/metrics").text
        return by_name(text_string_to_metric_families(text))

    def backlog():
        for pid in site.thinkers:
            os.kill(pid, signal.SIGSTOP)
        return scrape()["tapete_worker_queue_depth", "thinking"]

    ana = Program(site, make_user())
    with ana.connect(ana.create(bots=["casual"])) as table:
        start(table)
        whose_turn(table).move()
        wait_until(lambda: scrape()["tapete_move_seconds_count",] == 1)
        assert scrape()["tapete_open_sockets",] == 1
    wait_until(lambda: scrape()["tapete_open_sockets",] == 0)
    assert http.get(f"{site.url}/metrics").status_code == 404

    try:
        waiting = [expert_to_move(make_user()).pk for _ in range(QUEUES["thinking"] + 4)]
        Match.objects.filter(pk__in=waiting).update(due_at=timezone.now())
        wait_until(backlog)
    finally:
        for pid in site.thinkers:
            os.kill(pid, signal.SIGKILL)

    lines = [json.loads(line) for line in site.log.splitlines()]
    assert ("/api/v1/matches", 201) in [(line.get("path"), line.get("status")) for line in lines]

    rules = (ROOT / "deploy/prometheus/rules.yml").read_text() + (ROOT / "docs/operating.md").read_text()
    # By their declarations, since a counter with labels has no sample until it has counted.
    served = set(re.findall(r"# TYPE (\w+)", http.get(f"http://127.0.0.1:{site.metrics_port}/metrics").text))
    assert {name.removesuffix("_bucket") for name in re.findall(r"\btapete_\w+[a-z]\b", rules)} <= served
