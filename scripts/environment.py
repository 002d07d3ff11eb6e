"""Bring a virtual environment up to date with the checkout, then become a command that runs in it.

This runs before anything is installed, so it uses only the standard library. Its own messages go to standard
error, which leaves the command's output fit for a pipe.
"""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENVS = ROOT / ".venvs"  # not .venv, which may be the developer's own: these get deleted and rebuilt
LOCKS = {"runtime": ROOT / "requirements.lock", "dev": ROOT / "requirements-dev.lock"}


def fingerprint(*files: Path) -> str:
    """Covers the files' paths too, because a virtual environment doesn't survive a move."""
    digest = hashlib.sha256()
    for file in files:
        digest.update(os.fsencode(file) + b"\0" + file.read_bytes())
    return digest.hexdigest()


def run(*command: str | Path, failure: str) -> None:
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode:
        sys.exit(failure)


def install_packages(venv: Path, lock: Path) -> None:
    print(f"Installing {lock.name}. This takes a minute, and later starts are quick.", file=sys.stderr)
    shutil.rmtree(venv, ignore_errors=True)
    hint = "On Debian and Ubuntu, install the package python3-venv."
    run(sys.executable, "-m", "venv", venv, failure=f"Python could not make {venv}. {hint}")
    pip_install(venv, "--require-hashes", "--requirement", lock)


def pip_install(venv: Path, *arguments: str | Path) -> None:
    pip = (venv / "bin/python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    run(*pip, *arguments, failure="pip failed, for the reason above. Run this again once that is put right.")


def is_current(stamp: Path, wanted: str) -> bool:
    return stamp.exists() and stamp.read_text() == wanted


def refresh(venv: Path, lock: Path) -> None:
    """Each stamp is written after its step, so a step that was interrupted is done again."""
    python = venv / "bin/python"

    stamp, wanted = venv / "packages.stamp", fingerprint(lock) + str(sys.version_info[:2])
    if not (python.exists() and is_current(stamp, wanted)):
        install_packages(venv, lock)
        stamp.write_text(wanted)

    stamp, wanted = venv / "project.stamp", fingerprint(ROOT / "pyproject.toml")
    if not is_current(stamp, wanted):
        pip_install(venv, "--no-build-isolation", "--editable", ROOT)
        stamp.write_text(wanted)

    stamp = venv / "translations.stamp"
    if not is_current(stamp, translations()):
        run(python, ROOT / "scripts/translations", "compile", failure="The translations did not compile.")
        stamp.write_text(translations())


def translations() -> str:
    """The compiled files count too: git ignores them, so they can be cleaned away or outlive a branch."""
    return fingerprint(*sorted(ROOT.glob("config/locale/**/*.[mp]o")))


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in LOCKS:
        sys.exit("Usage: scripts/in-venv runtime|dev COMMAND...")
    venv, lock = VENVS / sys.argv[1], LOCKS[sys.argv[1]]
    command = sys.argv[2:]
    try:
        # Commands that start together, such as web and worker, take turns.
        with lock.open() as turn:
            fcntl.flock(turn, fcntl.LOCK_EX)
            refresh(venv, lock)
    except KeyboardInterrupt:
        sys.exit(130)
    os.environ["VIRTUAL_ENV"] = str(venv)
    os.environ["PATH"] = f"{venv / 'bin'}{os.pathsep}{os.environ.get('PATH', os.defpath)}"
    try:
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"{command[0]}: {error.strerror}")


if __name__ == "__main__":
    main()
