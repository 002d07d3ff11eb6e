"""When the site backs itself up, what it keeps, and who hears of a failure."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.utils import timezone
from filelock import FileLock

from accounts.notifications.wording import listing
from common.worker_process import WorkerProcess
from config.server.backups import archive, automatic, folder, rotation

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def quick(monkeypatch, backup_aged):
    """In place of the process that makes a backup, which test_backups.py runs."""
    monkeypatch.setattr(automatic, "_back_up", backup_aged)


def leave_free(monkeypatch, free):
    """The disk has so much besides what the backups take."""

    def usage(path):
        return SimpleNamespace(free=free - sum(backup.size for backup in folder.saved()))

    monkeypatch.setattr(shutil, "disk_usage", usage)


def count_after_a_tick():
    automatic.back_up_if_due()
    return len(folder.saved())


@pytest.mark.usefixtures("quick")
def test_a_site_with_users_makes_one_a_day(make_user, backup_aged, backups):
    assert count_after_a_tick() == 0
    make_user()
    backup_aged(days=-3)  # by a clock that was wrong
    recent = backup_aged("tapete", hours=23)
    assert count_after_a_tick() == 2
    recent.unlink()
    backup_aged("tapete", hours=24)
    (crashed := backups / ".unfinished-automatic-2025").mkdir()
    with FileLock(backups.parent / "backup.lock"):  # another worker is at it
        assert count_after_a_tick() == 2
        assert crashed.exists()
    assert count_after_a_tick() == count_after_a_tick() == 3
    assert not crashed.exists()


def test_rotation_keeps_a_week_of_days_and_a_month_of_weeks(backup_aged, backups, monkeypatch):
    now = datetime(2030, 3, 3, 12, tzinfo=UTC)  # a Sunday
    monkeypatch.setattr(timezone, "now", lambda: now)
    hosts = [backup_aged(name, days=400) for name in ("tapete", "before-upgrade", "automatic-mine")]
    for _ in range(70):
        now += timedelta(days=1)
        backup_aged(hours=2)
        backup_aged(hours=1)
        backup_aged()
        rotation.rotate()
    ages = [now - backup.made_at for backup in folder.saved() if backup.is_automatic]
    assert [age.days for age in ages] == [0, 0, 1, 2, 3, 4, 5, 6, 13, 20, 27]
    assert all(file.exists() for file in hosts)

    newest = folder.status().last_good
    now += timedelta(days=100)
    rotation.rotate()
    assert [backup for backup in folder.saved() if backup.is_automatic] == [newest]


def test_the_oldest_make_room_but_only_if_that_is_enough(backup_aged, monkeypatch):
    files = [backup_aged("tapete", days=9), *(backup_aged(days=days) for days in (3, 2, 1))]
    leave_free(monkeypatch, 100)
    rotation.make_room(81)
    assert all(file.exists() for file in files)
    rotation.make_room(70)
    assert [file.exists() for file in files] == [True, False, True, True]


def test_a_failure_is_told_to_staff_once_and_cleared_by_a_success(make_user, backup_aged, monkeypatch):
    moderator, player = make_user(is_staff=True), make_user()
    last_good, expired = backup_aged(days=2), backup_aged(days=40)
    with monkeypatch.context() as patch:
        leave_free(patch, automatic.SPARE_BYTES)
        automatic.back_up_if_due()
    assert list(folder.path().iterdir()) == [last_good]
    assert not expired.exists()
    assert "too little room" in folder.status().failure.message
    [told] = listing(moderator.pk)
    assert "too little room" in told["text"]
    assert not listing(player.pk)

    with monkeypatch.context() as patch:
        patch.setattr(WorkerProcess, "send", lambda process, *call: process.kill())
        automatic.back_up_if_due()
        assert not folder.status().failure.detail  # it waits for an hour
        cache.delete("backup:failed")
        automatic.back_up_if_due()
    assert "process was stopped" in folder.status().failure.detail
    assert listing(moderator.pk) == [told]

    monkeypatch.setattr(automatic, "_back_up", backup_aged)
    automatic.ask()
    automatic.back_up_if_due()
    assert (folder.status().failure, listing(moderator.pk), automatic.is_asked_for()) == (None, [], False)


def test_a_backup_that_does_not_read_back_is_not_kept(backups, monkeypatch):
    def spoil(zipped):
        with Path(zipped.filename).open("r+b") as file:
            file.seek(200)
            file.write(bytes(50))
        return testzip(zipped)

    testzip = archive.ZipFile.testzip
    monkeypatch.setattr(archive.ZipFile, "testzip", spoil)
    with pytest.raises(archive.CommandError, match="Can't back the database up"):
        archive.write(backups / "now.zip")
    assert not any(backups.iterdir())
