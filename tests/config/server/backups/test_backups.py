"""Each way of bringing a site back, as docs/operating.md gives it, and then what must be refused."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.models import User
from config.server.backups import folder, snapshot
from games.chat.models import Line
from games.matches.models import Match, Move
from games.matches.play.changes import find
from games.matches.timing import downtime
from tests.clients import Socket, whose_turn
from tests.config.server.backups.club import AN_HOUR, AWKWARD
from tests.config.server.backups.stored import (
    altered,
    check_same_rows,
    every_row,
    every_row_in,
    layout_of,
    on_postgresql,
    on_sqlite,
)
from tests.conftest import redis_slot
from tests.processes import run
from tests.running_site import MANAGE, REDIS_URL, Site, http, switch_database, wait_until
from tests.tables import let_time_pass, play_turn

NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('matches', '9999_tute', '2099-01-01')"


@pytest.fixture
def new_site(new_home, monkeypatch):
    """Not yet started. It is one process on either database, and takes its key from the data folder."""
    monkeypatch.setattr("tests.running_site.REDIS_URL", "")
    site = Site(new_home, slot=redis_slot(1))
    site.env |= {"TAPETE_SECRET_KEY": "", "REDIS_URL": "", "SECONDS_TO_BACKUP": "0.5"}
    switch_database(site.database)
    yield site
    site.__exit__()
    assert not site.log_file.exists() or "Traceback" not in site.log


def check_that_play_goes_on(site, club):
    live = Match.objects.get(pk=club.live)
    site.start()
    ana, luis = (Socket(site, live.pk, {"Authorization": f"Bearer {token}"}) for token in club.tokens)
    with ana, luis:
        assert (ana.state["seat"], luis.state["seat"], ana.state["version"]) == (0, 1, live.version)
        assert ana.state["clock"]["turn_left"] + ana.state["clock"]["reserve_left"] > live.reserve_seconds / 2
        for _ in range(2):
            whose_turn(ana, luis).move()
    assert not Move.objects.filter(auto=True).exists()
    assert Match.objects.get(is_fixture=True).status == "starting"  # and no walkover
    cookie = "; ".join(f"{name}={value}" for name, value in club.cookies.items())
    assert http.get(f"{site.url}/accounts/tokens/", headers={"Cookie": cookie}).status_code == 200
    assert http.get(f"{site.url}/notifications/device/").json()["key"] == club.push_key
    slow = find(club.slow)
    assert slow.deadline - timezone.now() > timedelta(days=3, minutes=-10)  # the hour off is not charged
    assert slow.seat_to_move.user.notifications.filter(kind="your_turn", match_id=slow.pk).exists()
    assert User.objects.create(username=f"new{live.version}").pk > club.deleted_user
    call_command("audit")


def test_a_restored_site_has_every_row_plays_on_and_backs_itself_up(club, new_site, new_home):
    call_command("restore", club.backup)
    check_same_rows(every_row(), every_row_in(club.database))
    check_that_play_goes_on(new_site, club)
    with pytest.raises(CommandError, match="Stop it first"):
        call_command("restore", club.backup, "--replace")

    [backup] = wait_until(folder.saved, seconds=180)
    assert backup.is_automatic
    assert backup.path.stat().st_mode & 0o077 == 0
    with ZipFile(backup.path) as automatic, ZipFile(club.backup) as first:
        assert automatic.read("secret-key") == first.read("secret-key")
        assert (
            club.live in every_row_in(automatic.extract("tapete.sqlite3", new_home / "copy"))["matches_match"]
        )


@on_postgresql
def test_postgresql_is_saved_at_one_instant_and_restored_onto_each(club, new_home, tmp_path, monkeypatch):
    call_command("restore", club.backup)
    check_every_sequence()
    before, copy = every_row(), snapshot._copy

    def play_meanwhile(model, *databases):
        if model._meta.db_table in ("matches_match", "matches_move"):
            play_turn(find(club.slow))
        copy(model, *databases)

    with monkeypatch.context() as patch:
        patch.setattr(snapshot, "_copy", play_meanwhile)
        call_command("backup", backup := tmp_path / "now.zip")
    assert Move.objects.count() >= len(before["matches_move"]) + 2

    on_sqlite = os.environ | {"DATABASE_URL": "", "REDIS_URL": "", "TAPETE_DATA_DIR": tmp_path / "sqlite"}
    on_sqlite["DJANGO_SETTINGS_MODULE"] = "config.settings"
    run([*MANAGE, "restore", backup], env=on_sqlite)
    check_same_rows(every_row_in(tmp_path / "sqlite/tapete.sqlite3"), before)
    assert layout_of(tmp_path / "sqlite/tapete.sqlite3") == layout_of(club.database)
    run([*MANAGE, "audit"], env=on_sqlite)

    let_time_pass(AN_HOUR, site_up=False)
    after = every_row()
    with pytest.raises(CommandError, match=r"has users or matches already.*--replace"):
        call_command("restore", backup)
    call_command("restore", backup, "--replace")
    check_same_rows(every_row(), before)
    assert User.objects.create(username="new").pk > club.deleted_user
    check_every_sequence()
    call_command("audit")
    [aside] = new_home.glob("backups/before-restore-*.zip")
    check_same_rows(every_row_in(ZipFile(aside).extract("tapete.sqlite3", tmp_path)), after)


def check_every_sequence():
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            for sequence in connection.introspection.get_sequences(cursor, table):
                cursor.execute(f"SELECT nextval(%s) > coalesce(max(id), 0) FROM {table}", [sequence["name"]])
                assert cursor.fetchone() == (True,), table


@on_postgresql
def test_a_move_that_fails_stores_nothing_and_can_be_made_again(club, new_home, tmp_path, capsys):
    call_command("migrate", verbosity=0)
    downtime.beat("web")
    with pytest.raises(CommandError, match="is running on this database"):
        call_command("restore", club.backup)
    let_time_pass(AN_HOUR, site_up=False)
    empty = every_row()
    for statement, problem in (
        (f"UPDATE chat_line SET text = '{'a' * 201}'", "chat_line.text of row 1 has 201 characters"),
        ("UPDATE matches_seat SET timeouts = 70000", "out of range"),
        ("UPDATE chat_line SET author_id = 999", r"\(author_id\)=\(999\)"),
    ):
        with pytest.raises(CommandError, match=problem):
            call_command("restore", altered(club.backup, tmp_path, statement))
        check_same_rows(every_row(), empty)
    assert not (new_home / "secret-key").exists()

    odd = altered(club.backup, tmp_path, "UPDATE chat_line SET text = ?", AWKWARD + "\0!")
    odd = altered(
        shutil.copy(odd, tmp_path / "odd.zip"),
        tmp_path,
        "UPDATE matches_move SET move = ? WHERE id = 1",
        r'["\u0000", "\\u0000", "\ud83c", "\ud83c\udccf"]',
    )
    call_command("restore", odd)
    assert Line.objects.get().text == AWKWARD + "\ufffd!"
    assert Move.objects.get(pk=1).move == ["\ufffd", r"\u0000", "\ufffd", "🃏"]
    named = [line.partition(" had ")[0] for line in capsys.readouterr().err.splitlines()]
    assert named == ["matches_move.move of row 1", "chat_line.text of row 1"]

    moved = every_row()
    orphan = altered(club.backup, tmp_path, "UPDATE chat_line SET author_id = 999")
    with pytest.raises(CommandError, match="none of it was stored"):
        call_command("restore", orphan, "--replace")
    check_same_rows(every_row(), moved)
    check_every_sequence()


@on_sqlite
def test_a_backup_has_what_is_committed_and_a_replaced_site_is_kept(club, new_home, tmp_path, settings):
    call_command("restore", club.backup)
    User.objects.create(username="Committed")  # so far only in the write-ahead log
    with closing(sqlite3.connect(new_home / "tapete.sqlite3")) as writer:
        writer.execute("DELETE FROM matches_move")
        call_command("backup", tmp_path / "now.zip")
    now = every_row()
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", club.backup)

    # A site that was killed leaves its log behind.
    User.objects.filter(username="Committed").update(first_name="Killed")
    killed = {file: file.read_bytes() for file in new_home.glob("tapete.sqlite3*")}
    last = every_row()
    connection.close()
    for file, content in killed.items():
        file.write_bytes(content)
    call_command("restore", tmp_path / "now.zip", "--replace")
    check_same_rows(every_row(), now)
    assert now != last
    [aside] = new_home.glob("backups/replaced-*")
    check_same_rows(every_row_in(aside / "tapete.sqlite3"), last)
    assert (aside / "secret-key").read_text() == settings.SECRET_KEY


@on_sqlite
def test_a_damaged_site_is_not_backed_up_and_can_be_replaced(club, new_home, monkeypatch, capsys):
    (new_home / "tapete.sqlite3").write_bytes(club.database.read_bytes()[:50_000])
    with pytest.raises(CommandError, match="malformed"):
        call_command("backup")
    assert not any(new_home.glob("backups/*"))
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", club.backup)
    monkeypatch.setenv("TAPETE_SECRET_KEY", "another")
    with club.backup.open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        call_command("restore", "-", "--replace")
    check_same_rows(every_row(), every_row_in(club.database))
    assert "not the backup's key" in capsys.readouterr().err


def test_a_backup_needs_a_site_and_a_place_to_go(club, new_home):
    with pytest.raises(CommandError, match="There is no site"):
        call_command("backup")
    MigrationRecorder(connection).record_applied("contenttypes", "0001_initial")
    for path, problem in (
        (club.backup, "never overwrites"),
        (new_home / "usb", "There is no folder"),
        (new_home / "usb/today.zip", "No such file or directory"),
    ):
        with pytest.raises(CommandError, match=problem):
            call_command("backup", path)


@on_sqlite
def test_an_upgrade_saves_the_site_first_and_a_later_version_restores_that(club, new_home):
    call_command("restore", club.backup)
    call_command("migrate", "accounts", "0004", verbosity=0)
    call_command("migrate", verbosity=0)
    call_command("migrate", verbosity=0)
    upgraded = every_row()
    [backup] = new_home.glob("backups/before-upgrade-*.zip")
    assert b"0005_bot_accounts" not in ZipFile(backup).read("tapete.sqlite3")
    call_command("restore", backup, "--replace")
    check_same_rows(every_row(), upgraded)


@on_sqlite
def test_undoing_or_pruning_migrations_saves_the_site_first(club, new_home):
    call_command("restore", club.backup)
    whole = every_row()
    call_command("migrate", "chat", "zero", plan=True, verbosity=0)
    call_command("migrate", "chat", prune=True, verbosity=0)
    assert not list(new_home.glob("backups/*.zip"))
    call_command("migrate", "chat", "zero", verbosity=0)
    [backup] = new_home.glob("backups/before-rollback-*.zip")
    call_command("restore", backup, "--replace")
    check_same_rows(every_row(), whole)

    MigrationRecorder(connection).record_applied("matches", "9999_tute")
    call_command("migrate", "matches", prune=True, verbosity=0)
    assert len(list(new_home.glob("backups/before-rollback-*.zip"))) == 2


@on_postgresql
def test_postgresql_is_saved_before_a_rollback_and_before_an_upgrade(club, new_home, tmp_path):
    call_command("restore", club.backup)
    whole = every_row()
    call_command("migrate", "delivery", "zero", verbosity=0)
    call_command("migrate", verbosity=0)
    [rolled], [upgraded] = (new_home.glob(f"backups/before-{act}-*.zip") for act in ("rollback", "upgrade"))
    check_same_rows(every_row_in(ZipFile(rolled).extract("tapete.sqlite3", tmp_path)), whole)
    tables = {table for table, *_ in layout_of(ZipFile(upgraded).extract("tapete.sqlite3", tmp_path))}
    assert "accounts_user" in tables
    assert "delivery_device" not in tables

    MigrationRecorder(connection).record_applied("matches", "9999_tute")
    with pytest.raises(CommandError, match=r"only that version can back it up.*--no-backup"):
        call_command("migrate", "matches", prune=True, verbosity=0)


@on_sqlite
def test_a_restore_and_a_backup_are_on_the_disk_under_their_names(club, new_home, tmp_path, monkeypatch):
    synced, fsync = [], os.fsync

    def note(descriptor):
        path = Path(f"/proc/self/fd/{descriptor}").readlink()
        synced.extend(path.iterdir() if path.is_dir() else [])
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", note)
    call_command("restore", club.backup)
    call_command("backup", tmp_path / "now.zip")
    assert {new_home / "tapete.sqlite3", new_home / "secret-key", tmp_path / "now.zip"} <= set(synced)


def test_what_is_not_a_whole_backup_of_this_version_changes_nothing(club, new_home, tmp_path):
    (new_home / ".restoring-killed").mkdir()
    whole = club.backup.read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:-100])
    (tmp_path / "flipped.zip").write_bytes(whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:])
    listed = whole.rindex(b"PK\1\2")
    for name, place, value in (("locked", 8, 1), ("unknown", 10, 99)):
        (tmp_path / f"{name}.zip").write_bytes(
            whole[: listed + place] + bytes([value]) + whole[listed + place + 1 :]
        )
    ZipFile(tmp_path / "empty.zip", "w").close()
    for file, problem in (
        *(
            (tmp_path / f"{name}.zip", "not a whole backup")
            for name in ("cut", "flipped", "locked", "unknown", "empty")
        ),
        (club.database, "not a whole backup"),
        (tmp_path / "missing.zip", "No such file"),
        (altered(club.backup, tmp_path, NEWER), "backup is from a newer version.*matches.9999_tute"),
    ):
        with pytest.raises(CommandError, match=problem):
            call_command("restore", file)
    assert {file.name for file in new_home.iterdir()} <= {"serve.lock"}
    assert connection.introspection.table_names() == []


def test_no_part_of_the_site_starts_on_a_database_from_a_newer_version(new_home):
    MigrationRecorder(connection).record_applied("matches", "9999_tute")
    for command in ("migrate", "worker") if REDIS_URL else ("migrate",):
        with pytest.raises(CommandError, match="database is from a newer version"):
            call_command(command)
