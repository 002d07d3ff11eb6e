"""A real site in processes of its own: embedded, or web, worker and beat where the services are set."""

import atexit
import itertools
import os
import secrets
import signal
import socket
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import redis
from django.conf import settings
from django.db import connection

from tests.processes import children_of, run, spawn

# One for all, because making a client loads every certificate authority.
http = httpx.Client(timeout=30, trust_env=False, headers={"Connection": "close"})

ROOT = Path(__file__).resolve().parent.parent
MANAGE = (sys.executable, ROOT / "manage.py")
DATABASE_URL = os.environ.get("DATABASE_URL", "")
REDIS_URL = os.environ.get("REDIS_URL", "")
#: The tests' browser takes this for the loopback address, but doesn't trust it as it does localhost.
CLUB_HOST = "club.test"

_ports = itertools.count(20_000 + secrets.randbelow(10_000))


def free_port():
    """Below those that the kernel hands out, so that nobody takes it while its owner starts or is dead."""
    for port in _ports:
        with suppress(OSError):
            socket.create_server(("127.0.0.1", port)).close()
            break
    return port


def wait_until(check, *, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {check}"
        time.sleep(0.05)
    return found


class Site:
    def __init__(self, folder, *, slot, bot_delay=0, idle_work=False):
        """`slot` numbers the Redis database, which sites that run at the same time must not share."""
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_file = folder / "site.log"
        self.processes = {}
        self.database = f"tapete_{uuid.uuid4().hex}" if DATABASE_URL else folder / "tapete.sqlite3"
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "tests.site_settings",
            "CLUB_HOST": CLUB_HOST,
            "TAPETE_DATA_DIR": str(folder),
            "TAPETE_BOT_DELAY": str(bot_delay),
            **({} if idle_work else {"TAPETE_PUZZLES": "0"}),
            "TAPETE_SECRET_KEY": settings.SECRET_KEY,  # so that it accepts a session made by a test
            "PYTHONUNBUFFERED": "1",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
        }
        if DATABASE_URL:
            # Only `serve` migrates for itself.
            administer(f"CREATE DATABASE {self.database} TEMPLATE {migrated() if REDIS_URL else 'DEFAULT'}")
            self.env["DATABASE_URL"] = url_of(self.database)
        if REDIS_URL:
            self.env["REDIS_URL"] = urlsplit(REDIS_URL)._replace(path=f"/{slot}").geturl()
            redis.from_url(self.env["REDIS_URL"]).flushdb()
            if not DATABASE_URL:
                self.run("migrate")

    def run(self, *arguments, check=True):
        return run([*MANAGE, *arguments], env=self.env, check=check)

    def start(self):
        port = ["--port", str(self.port)]
        for name, *arguments in [["web", *port], ["worker"], ["beat"]] if REDIS_URL else [["serve", *port]]:
            if name not in self.processes:
                self.processes[name] = spawn([*MANAGE, name, *arguments], self.log_file, env=self.env)
        wait_until(self._healthy, seconds=90)
        return self

    def stop(self, *names, how=signal.SIGKILL):
        """Stop some of the processes, or all, and return their exit codes."""
        stopping = [self.processes.pop(name) for name in names or list(self.processes)]
        for process in stopping:
            process.send_signal(how)
        try:
            return [process.wait(timeout=30) for process in stopping]
        finally:
            for process in stopping:
                process.kill()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error):
        self.stop()
        if DATABASE_URL:
            administer(f"DROP DATABASE {self.database} WITH (FORCE)")

    @property
    def thinkers(self):
        return [pid for process in self.processes.values() for pid in children_of(process.pid)]

    @property
    def log(self):
        return self.log_file.read_text()

    @contextmanager
    def watched(self, django_db_blocker):
        """Point the test's ORM at this site's database, and fail on a traceback in its log."""
        own, logged = connection.settings_dict["NAME"], len(self.log)
        with django_db_blocker.unblock():
            switch_database(self.database)
            try:
                yield self
            finally:
                switch_database(own)
        assert "Traceback" not in self.log[logged:], self.log[logged:]

    def _healthy(self):
        assert all(process.poll() is None for process in self.processes.values()), self.log
        try:
            return http.get(f"{self.url}/healthz").status_code == 200
        except httpx.TransportError:
            return False


@cache
def migrated():
    """A database on PostgreSQL for new sites to copy, which saves each of them seconds."""
    name = f"tapete_template_{uuid.uuid4().hex}"
    administer(f"CREATE DATABASE {name}")
    atexit.register(administer, f"DROP DATABASE {name}")
    env = {"DJANGO_SETTINGS_MODULE": "config.settings", "TAPETE_SECRET_KEY": settings.SECRET_KEY}
    run([*MANAGE, "migrate"], env=os.environ | env | {"DATABASE_URL": url_of(name)})
    return name


def url_of(database):
    return urlsplit(DATABASE_URL)._replace(path=f"/{database}").geturl()


def administer(statement):
    with psycopg.connect(DATABASE_URL, autocommit=True) as server:
        server.execute(statement)


def switch_database(name):
    connection.close()
    if DATABASE_URL:
        connection.close_pool()
    connection.settings_dict["NAME"] = name
