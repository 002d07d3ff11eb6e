import json
import os
import sys
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from config.server.backups import folder
from tests.processes import run
from tests.running_site import DATABASE_URL, ROOT, administer, switch_database


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """A site on SQLite, whichever database the tests are on, and its backup."""
    folder = tmp_path_factory.mktemp("club")
    embedded = dict.fromkeys(["DATABASE_URL", "REDIS_URL", "TAPETE_SECRET_KEY"], "")
    done = run(
        [sys.executable, "-m", "tests.config.server.backups.club"],
        env=os.environ | embedded | {"TAPETE_DATA_DIR": folder, "DJANGO_SETTINGS_MODULE": "config.settings"},
        cwd=ROOT,
    )
    [backup] = folder.glob("backups/*")
    return SimpleNamespace(
        database=folder / "tapete.sqlite3",
        backup=backup,
        **json.loads(done.stdout.splitlines()[-1]),
    )


@pytest.fixture
def new_home(tmp_path, settings, django_db_blocker):
    """An empty data folder and database, on which the test's own commands and queries act."""
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    own = connection.settings_dict["NAME"]
    new = f"tapete_new_{os.getpid()}" if DATABASE_URL else settings.DATA_DIR / "tapete.sqlite3"
    if DATABASE_URL:
        administer(f"CREATE DATABASE {new}")
    with django_db_blocker.unblock():
        switch_database(new)
        yield settings.DATA_DIR
        switch_database(own)
    if DATABASE_URL:
        administer(f"DROP DATABASE {new} WITH (FORCE)")


@pytest.fixture
def backups(tmp_path, settings):
    """An empty data folder's `backups`."""
    settings.DATA_DIR = tmp_path
    return folder.path()


@pytest.fixture
def backup_aged(backups):
    """Makes a file that stands for a backup. Each is a second older than asked, so none is on a boundary."""

    def make(name="automatic", *, size=10, **age):
        (file := folder.new_file(name)).write_bytes(bytes(size))
        made_at = (timezone.now() - timedelta(seconds=1) - timedelta(**age)).timestamp()
        os.utime(file, (made_at, made_at))
        return file

    return make
