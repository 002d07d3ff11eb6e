"""Install Tapete as a user would, in a temporary folder, and try the site that results."""

import argparse
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from visit import Failed, require, visit

ROOT = Path(__file__).resolve().parent.parent
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
START_SECONDS = 90
STOP_SECONDS = 20


def run(*command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, env=environment(cwd), capture_output=True, text=True, check=False)
    require(done.returncode == 0, f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def environment(folder: Path) -> dict[str, str]:
    """Without anything that could lead the installed site to the checkout, or to somebody's real site."""
    ours = ("TAPETE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"TAPETE_DATA_DIR": str(folder / "data"), "TAPETE_BOT_DELAY": "0"}


def build_wheel(folder: Path) -> Path:
    """Through the source archive, so that translations compiled in the checkout cannot hide a fault."""
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder], cwd=ROOT, check=True
    )
    run(
        sys.executable,
        *PIP,
        "wheel",
        "--no-deps",
        "--no-build-isolation",
        *folder.glob("*.tar.gz"),
        cwd=folder,
    )
    return next(folder.glob("*.whl"))


def install(source: str | Path, folder: Path) -> Path:
    """The lock only constrains here, so a dependency that the package fails to declare stays missing."""
    pins = re.findall(r"^(\w.*) \\$", (ROOT / "requirements.lock").read_text(), re.MULTILINE)
    (folder / "pins.txt").write_text("\n".join(pins))
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run(folder / "venv/bin/python", *PIP, "install", "--constraint", "pins.txt", source, cwd=folder)
    return folder / "venv/bin/tapete"


@contextmanager
def serving(tapete: list[str | Path], folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    log = folder / "serve.log"
    with log.open("w") as output:
        command = [*tapete, "serve", "--port", str(port)]
        server = subprocess.Popen(command, cwd=folder, env=environment(folder), stdout=output, stderr=output)
    try:
        wait_until_healthy(server, url)
        yield url
        server.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            server.wait(STOP_SECONDS)
        require(
            server.returncode == 0, f"Ctrl-C did not stop the server cleanly (status {server.returncode})"
        )
        require("Traceback" not in log.read_text(), "the server logged a traceback")
    except Exception:
        print(f"The server's log:\n{log.read_text()}", file=sys.stderr)
        raise
    finally:
        server.kill()
        server.wait()


def wait_until_healthy(server: subprocess.Popen[bytes], url: str) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        require(server.poll() is None, "tapete serve exited")
        with suppress(httpx.TransportError):
            if httpx.get(f"{url}/healthz", trust_env=False).is_success:
                return
        time.sleep(0.2)
    raise Failed(f"the site was not healthy after {START_SECONDS} s")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/check-install", description=__doc__)
    parser.add_argument(
        "source", choices=["wheel", "git"], help="build the working tree, or clone its last commit"
    )
    source = parser.parse_args().source
    with tempfile.TemporaryDirectory(prefix="tapete-install-") as name:
        folder = Path(name)
        try:
            tapete = install(build_wheel(folder) if source == "wheel" else f"git+{ROOT.as_uri()}", folder)
            with serving([tapete], folder) as url:
                visit(url, token=run(tapete, "token", "ana", "--create", cwd=folder).strip(), checkout=ROOT)
        except Failed as failure:
            sys.exit(f"Installed from {source}: {failure}")
    print(f"Installed from {source}, the site plays a match, speaks Spanish and serves its files.")


if __name__ == "__main__":
    main()
