"""What beat leaves in a broker that nobody reads, and which Redis the broker trusts."""

import os
import sys
import time
import uuid
from contextlib import closing

import pytest
from celery import Celery

from config.server.workers import broker
from tests.processes import run, spawn
from tests.running_site import REDIS_URL, ROOT, free_port, wait_until

CONNECT = """
import django
django.setup()
from config.celery import app
app.connection_for_write().ensure_connection(max_retries=0)
"""


def test_a_queue_that_no_worker_serves_keeps_only_its_newest_tasks(monkeypatch):
    monkeypatch.setattr(broker, "MAX_WAITING", 10)
    monkeypatch.setattr(broker, "SECONDS_BETWEEN_TRIMS", 0)
    queue = uuid.uuid4().hex
    app = Celery(broker=REDIS_URL or "memory://", set_as_current=False, fixups=[])
    app.conf.task_default_queue = queue
    app.conf.task_queues = {queue: {"exchange": queue, "routing_key": queue}}
    app.conf.beat_schedule = {"tick": {"task": "tick", "schedule": 0.001}}
    app.send_task("oldest")
    with closing(app), closing(broker.Scheduler(app)) as scheduler:
        for _ in range(40):
            time.sleep(0.002)
            scheduler.tick()
        channel = scheduler.producer.channel
        waiting = iter(lambda: channel.basic_get(queue, no_ack=True), None)
        assert [message.headers["task"] for message in waiting] == ["tick"] * 10


@pytest.fixture(scope="module")
def redis_with_tls(tmp_path_factory):
    """Its port, and its certificate, which is for 127.0.0.1 and signs itself."""
    if not REDIS_URL:
        pytest.skip("runs once, with the tests on Redis")
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    make = "openssl req -x509 -newkey ed25519 -nodes -keyout key -out certificate -subj /CN=redis"
    run([*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=folder)
    serve = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    log = folder / "log"
    with spawn(
        [*serve.split(), "--tls-cert-file", "certificate", "--tls-key-file", "key"], log, cwd=folder
    ) as server:
        try:
            wait_until(lambda: "Ready to accept" in log.read_text())
            yield port, folder / "certificate"
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("host", "trusted", "refusal"),
    [("127.0.0.1", True, ""), ("127.0.0.1", False, "self-signed"), ("localhost", True, "Hostname mismatch")],
)
def test_the_broker_checks_the_certificate_of_redis(redis_with_tls, host, trusted, refusal):
    port, certificate = redis_with_tls
    env = os.environ | {"REDIS_URL": f"rediss://{host}:{port}/0"}
    if trusted:
        env["SSL_CERT_FILE"] = str(certificate)
    done = run([sys.executable, "-c", CONNECT], env=env, cwd=ROOT, check=False)
    assert bool(done.returncode) == bool(refusal), done.stderr
    assert refusal in done.stderr
