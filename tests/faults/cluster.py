"""A site with a PostgreSQL and a Redis of its own, any of whose parts can be killed or made to hang."""

import os
import secrets
import shutil
import signal
from contextlib import suppress
from pathlib import Path

from tests.faults.schedule import WEBS
from tests.processes import children_of, is_running, run, spawn
from tests.running_site import MANAGE, free_port, wait_until

SERVICES = ("postgres", "redis")
SITE = (*WEBS, "worker", "beat")


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = {}
        self._frozen = []
        self.ports = {name: free_port() for name in (*SERVICES, *WEBS)}
        self._password = secrets.token_hex(16)
        self.variables = {
            "DATABASE_URL": f"postgres://tapete:{self._password}@127.0.0.1:{self.ports['postgres']}/postgres",
            "REDIS_URL": f"redis://127.0.0.1:{self.ports['redis']}/0",
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "TAPETE_DATA_DIR": str(folder / "data"),
            "TAPETE_BOT_DELAY": "0.1",
            "PYTHONUNBUFFERED": "1",
        }

    def start_services(self):
        password = self.folder / "password"
        password.write_text(self._password)
        if os.getuid() == 0:
            for path in (self.folder, password):
                shutil.chown(path, "postgres")
        options = "-D postgres -U tapete --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        initdb = [_postgres_program("initdb"), *options.split()]
        run(initdb, cwd=self.folder, **_as_postgres())
        self.start(*SERVICES)
        ready = [_postgres_program("pg_isready"), "-qh", "127.0.0.1", "-p", str(self.ports["postgres"])]
        wait_until(lambda: run([*ready, "-U", "tapete", "-d", "postgres"], check=False).returncode == 0)

    def start(self, *names):
        for name in names:
            user = _as_postgres() if name == "postgres" else {}
            self.processes[name] = spawn(self._command(name), self._log(name), cwd=self.folder, **user)

    def kill(self, *names):
        dying = {name: self.processes.pop(name) for name in names}
        backends = []
        if postgres := dying.get("postgres"):
            postgres.send_signal(signal.SIGSTOP)  # so that it starts no more
            backends = children_of(postgres.pid)
        _signal(backends, signal.SIGKILL)
        for process in dying.values():
            process.kill()
        for process in dying.values():
            process.wait()
        wait_until(lambda: not any(map(is_running, backends)))

    def freeze(self, name):
        """Its ports stay open and take what is sent, but nothing answers."""
        pid = self.processes[name].pid
        os.kill(pid, signal.SIGSTOP)  # first, so that it starts no more
        self._frozen = [*children_of(pid), pid]
        _signal(self._frozen, signal.SIGSTOP)

    def thaw(self):
        _signal(self._frozen, signal.SIGCONT)
        self._frozen = []

    def logged(self):
        """How many bytes each of the site's own parts has written."""
        return {name: self._log(name).stat().st_size for name in SITE}

    def close(self):
        self.thaw()
        if postgres := self.processes.pop("postgres", None):
            postgres.send_signal(signal.SIGQUIT)  # killed, it would leave its shared memory behind
            postgres.wait()
        self.kill(*self.processes)

    def dead(self):
        """The parts that ended without being killed."""
        return [name for name, process in self.processes.items() if process.poll() is not None]

    def tails(self, lines=25):
        return "\n".join(
            "\n".join([f"--- {log.name}", *log.read_text(errors="replace").splitlines()[-lines:]])
            for name in (*SITE, *SERVICES)
            if (log := self._log(name)).exists()
        )

    def _log(self, name):
        return self.folder / f"{name}.log"

    def _command(self, name):
        port = str(self.ports.get(name))
        if name == "postgres":
            # The kernel keeps what a killed process wrote, so only a power cut would need fsync.
            return [_postgres_program(name), "-D", name, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        if name == "redis":
            return ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
        return [*MANAGE, *(["web", "--port", port] if name in WEBS else [name])]


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def _postgres_program(name):
    """Debian keeps the server's programs off PATH."""
    on_debian = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])
    )
    initdb = shutil.which("initdb") or (on_debian and on_debian[-1])
    assert initdb, "PostgreSQL is not installed (no initdb)"
    return Path(initdb).resolve().with_name(name)


def _as_postgres():
    """PostgreSQL refuses to run as root."""
    return {"user": "postgres", "group": "postgres", "extra_groups": []} if os.getuid() == 0 else {}
