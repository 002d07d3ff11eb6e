"""The scripts that set up an environment. Nothing is fetched: the locks here name tiny local wheels."""

import hashlib
import os
import signal
import subprocess
import sys
import zipfile

import pytest

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import shutil
def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    shutil.copy("tapete-1-py3-none-any.whl", wheel_directory)
    return "tapete-1-py3-none-any.whl"
"""
COMMAND = """
import os, sys, time, pinned
def main():
    print(pinned.VERSION, os.getpid(), os.getcwd(), sys.argv[1:], sep="|", flush=True)
    if "--wait" in sys.argv:
        time.sleep(60)
"""
COMPILER = """
from pathlib import Path
for file in Path(__file__).parent.parent.glob("config/locale/*.po"):
    file.with_suffix(".mo").write_text(file.read_text())
"""


def wheel(folder, name, version, code, entry_points=""):
    file = folder / f"{name}-{version}-py3-none-any.whl"
    info = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(f"{name}.py", code)
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/entry_points.txt", entry_points)
        archive.writestr(f"{info}/RECORD", "")
    return file


def pin(project, version, digest=None):
    file = wheel(project.root, "pinned", version, f"VERSION = {version}")
    digest = digest or hashlib.sha256(file.read_bytes()).hexdigest()
    project.write("requirements.lock", f"pinned @ {file.as_uri()} --hash=sha256:{digest}")


@pytest.fixture
def serve(project, tmp_path):
    project.write("pyproject.toml", PYPROJECT)
    project.write("backend.py", BACKEND)
    project.write("scripts/translations", COMPILER)
    wheel(project.root, "tapete", 1, COMMAND, "[console_scripts]\ntapete = tapete:main")
    pin(project, 1)

    def start(*arguments, python=sys.executable):
        return subprocess.Popen(
            [project.root / "scripts/serve", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHON": str(python)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


def test_serve_sets_up_once_and_then_only_what_changed(project, serve, tmp_path):
    catalogue = project.write("config/locale/django.po", "Juega")
    compiled = catalogue.with_suffix(".mo")

    together = [serve("--host", "a b") for _ in range(2)]
    notices = ""
    for server in together:
        output, errors = server.communicate()
        assert output == f"1|{server.pid}|{tmp_path}|['serve', '--host', 'a b']\n", errors
        notices += errors
    assert notices.count("Installing") == 1

    compiled_at = compiled.stat().st_mtime_ns
    server = serve("--wait")
    server.stdout.readline()
    server.terminate()
    assert server.communicate() == ("", "")
    assert server.returncode == -signal.SIGTERM
    assert compiled.stat().st_mtime_ns == compiled_at

    catalogue.write_text("Jugar")
    assert serve().communicate()[1] == ""
    assert compiled.read_text() == "Jugar"

    compiled.unlink()
    serve().communicate()
    assert compiled.exists()

    pin(project, 2)
    assert serve().communicate()[0].startswith("2|")


def test_a_package_with_the_wrong_hash_is_refused(project, serve):
    pin(project, 1, digest="0" * 64)
    output, errors = serve().communicate()
    assert output == ""
    assert "DO NOT MATCH THE HASHES" in errors
    assert not list(project.root.glob(".venvs/runtime/*.stamp"))


def test_an_old_python_is_named(project, serve):
    old = project.write("old-python", '#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.2')
    old.chmod(0o755)
    server = serve(python=old)
    assert "needs Python 3.11 or newer, and found Python 3.9.2" in server.communicate()[1]
    assert server.returncode == 1
