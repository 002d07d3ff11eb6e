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
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
from packaging.requirements import Requirement

from visit import Failed, require, visit

ROOT = Path(__file__).resolve().parent.parent
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
START_SECONDS = 90
STOP_SECONDS = 20
#: These ask of the libraries what a match against a bot does not.
LIBRARY_TESTS = (
    "tests/config/server/test_database_pool.py",
    "tests/games/web/api/test_reference.py",
    "tests/common/test_qr.py",
    "tests/games/ratings/test_maths.py",
    "tests/limits/test_connections.py",
    "tests/tournaments/entry/test_terms.py",
    "tests/tournaments/entry/imports/test_reading.py",
)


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


def locked_pins() -> list[str]:
    return re.findall(r"^(\w.*) \\$", (ROOT / "requirements.lock").read_text(), re.MULTILINE)


def lowest_pins() -> list[str]:
    """Each declared dependency at its lower bound. The rest stay locked, unless they go with one of those."""
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lowest = {
        need.name: bound.version
        for need in map(Requirement, declared)
        for bound in need.specifier
        if bound.operator == ">="
    }
    freed = {*lowest, "psycopg-binary", "pydantic-core"}
    rest = [pin for pin in locked_pins() if Requirement(pin).name not in freed]
    return [f"{name}=={version}" for name, version in lowest.items()] + rest


def install(source: str | Path, folder: Path, pins: list[str]) -> Path:
    """The pins only constrain, so a dependency that the package fails to declare stays missing."""
    (folder / "pins.txt").write_text("\n".join(pins))
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run(folder / "venv/bin/python", *PIP, "install", "--constraint", "pins.txt", source, cwd=folder)
    return folder / "venv/bin/tapete"


def test_libraries(folder: Path) -> None:
    """With this environment's test tools, and the installed libraries ahead of its own."""
    [libraries] = folder.glob("venv/lib/*/site-packages")
    plugins = ["--disable-plugin-autoload", "-p", "django", "-p", "timeout"]
    command = [sys.executable, "-m", "pytest", "--quiet", *plugins, *LIBRARY_TESTS]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": str(libraries)}, check=False)
    require(done.returncode == 0, "the tests failed")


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
        "source",
        choices=["wheel", "lowest", "git"],
        help="build the working tree, do so on the oldest libraries allowed, or clone its last commit",
    )
    source = parser.parse_args().source
    with tempfile.TemporaryDirectory(prefix="tapete-install-") as name:
        folder = Path(name)
        try:
            package = f"git+{ROOT.as_uri()}" if source == "git" else build_wheel(folder)
            tapete = install(package, folder, lowest_pins() if source == "lowest" else locked_pins())
            with serving([tapete], folder) as url:
                visit(url, token=run(tapete, "token", "ana", "--create", cwd=folder).strip(), checkout=ROOT)
            if source == "lowest":
                test_libraries(folder)
        except Failed as failure:
            sys.exit(f"Installed ({source}): {failure}")
    print(f"Installed ({source}), the site plays a match, speaks Spanish and serves its files.")


if __name__ == "__main__":
    main()
