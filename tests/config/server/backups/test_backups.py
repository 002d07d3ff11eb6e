"""Each way of bringing a site back, as docs/operating.md gives it, and then what must be refused."""

import os
import shutil
import sqlite3
import subprocess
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
from games.chat.models import Line
from games.matches.models import Match, Move
from games.matches.play.changes import find
from games.matches.timing import downtime
from tests.clients import Socket, whose_turn
from tests.config.server.backups.club import AN_HOUR, AWKWARD
from tests.config.server.backups.stored import altered, every_row, every_row_in, on_postgresql, on_sqlite
from tests.conftest import redis_slot
from tests.running_site import REDIS_URL, ROOT, Site, http, switch_database
from tests.tables import let_time_pass

NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('matches', '9999_tute', '2099-01-01')"


@pytest.fixture
def new_site(new_home, monkeypatch):
    """Not yet started. It is one process on either database, and takes its key from the data folder."""
    monkeypatch.setattr("tests.running_site.REDIS_URL", "")
    site = Site(new_home, slot=redis_slot(1))
    site.env |= {"TAPETE_SECRET_KEY": "", "REDIS_URL": ""}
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


@on_sqlite
def test_a_restored_site_has_every_row_and_plays_on(club, new_site, new_home):
    call_command("restore", club.backup)
    assert every_row() == every_row_in(club.database)
    check_that_play_goes_on(new_site, club)
    with pytest.raises(CommandError, match="Stop it first"):
        call_command("restore", club.backup, "--replace")

    call_command("backup", new_home)
    [backup] = new_home.glob("tapete-*.zip")
    assert backup.stat().st_mode & 0o077 == 0
    copy = ZipFile(backup).extract("tapete.sqlite3", new_home / "copy")
    assert every_row_in(copy)["matches_move"] == every_row()["matches_move"]


@on_postgresql
def test_a_moved_site_has_every_row_and_plays_on_and_so_does_its_dump(club, new_site, new_home):
    call_command("restore", club.backup)
    assert every_row() == every_row_in(club.database)
    check_every_sequence()
    check_that_play_goes_on(new_site, club)
    new_site.stop()
    let_time_pass(AN_HOUR, site_up=False)
    before = every_row()

    def follow_the_docs(line):
        assert f"\n{line}\n" in (ROOT / "docs/operating.md").read_text()
        subprocess.run(line, shell=True, check=True, cwd=new_home, env=os.environ | new_site.env)

    follow_the_docs('(umask 077; pg_dump --format=custom --file=tapete.dump "$DATABASE_URL")')
    with connection.cursor() as cursor:
        cursor.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    follow_the_docs(
        'pg_restore --single-transaction --no-owner --no-acl --dbname="$DATABASE_URL" tapete.dump'
    )
    assert every_row() == before
    check_every_sequence()
    check_that_play_goes_on(new_site, club)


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
        assert every_row() == empty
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
    with pytest.raises(CommandError, match="has users or matches already"):
        call_command("restore", club.backup, "--replace")
    assert every_row() == moved
    with pytest.raises(CommandError, match="pg_dump"):
        call_command("backup")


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
    assert every_row() == now != last
    [aside] = new_home.glob("backups/replaced-*")
    assert every_row_in(aside / "tapete.sqlite3") == last
    assert (aside / "secret-key").read_text() == settings.SECRET_KEY


@on_sqlite
def test_a_damaged_site_is_not_backed_up_and_can_be_replaced(club, new_home, monkeypatch, capsys):
    (new_home / "tapete.sqlite3").write_bytes(club.database.read_bytes()[:50_000])
    with pytest.raises(CommandError, match="malformed"):
        call_command("backup")
    assert not any((new_home / "backups").iterdir())
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", club.backup)
    monkeypatch.setenv("TAPETE_SECRET_KEY", "another")
    with club.backup.open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        call_command("restore", "-", "--replace")
    assert every_row() == every_row_in(club.database)
    assert "not the backup's key" in capsys.readouterr().err


@on_sqlite
def test_a_backup_needs_a_site_and_a_place_to_go(club, new_home):
    with pytest.raises(CommandError, match="There is no site"):
        call_command("backup")
    call_command("restore", club.backup)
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
    assert every_row() == upgraded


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
    assert every_row() == whole

    MigrationRecorder(connection).record_applied("matches", "9999_tute")
    call_command("migrate", "matches", prune=True, verbosity=0)
    assert len(list(new_home.glob("backups/before-rollback-*.zip"))) == 2


@on_postgresql
def test_postgresql_is_not_rolled_back_unless_the_backup_is_waived(club, new_home):
    call_command("restore", club.backup)
    with pytest.raises(CommandError, match=r"pg_dump.*--no-backup"):
        call_command("migrate", "chat", "zero", verbosity=0)
    assert Line.objects.exists()
    call_command("migrate", "chat", "zero", no_backup=True, verbosity=0)
    assert "chat_line" not in connection.introspection.table_names()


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
    ZipFile(tmp_path / "empty.zip", "w").close()
    for file, problem in (
        *((tmp_path / f"{name}.zip", "not a whole backup") for name in ("cut", "flipped", "empty")),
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
