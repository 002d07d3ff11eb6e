import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config import environment
from config.server.backups import archive, data_folder, postgresql
from config.server.requirements import need_data_folder, need_database


@contextmanager
def _standard_input() -> Iterator[IO[bytes]]:
    """A zip is read from its end, which a pipe doesn't allow."""
    with TemporaryFile(dir=settings.DATA_DIR) as copy:
        shutil.copyfileobj(sys.stdin.buffer, copy)
        yield copy


class Command(BaseCommand):
    help = "Bring back a site from `tapete backup`, on SQLite or PostgreSQL, whichever it was made on."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the backup, or - for standard input")
        parser.add_argument("--replace", action="store_true", help="set aside the site that is there now")

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            with (
                need_data_folder(),
                _standard_input() if file == "-" else Path(file).open("rb") as packed,
                archive.unpacked(packed) as backup,
            ):
                if connection.vendor == "sqlite":
                    self.to_sqlite(backup, replace=replace)
                else:
                    self.to_postgresql(backup, replace=replace)
        except OSError as error:
            raise CommandError(f"Can't restore {file}: {error}") from None
        if not backup.secret_key:
            self.stderr.write("The backup has no secret key. Set TAPETE_SECRET_KEY as it was for that site.")
        elif environment.variable("TAPETE_SECRET_KEY") not in ("", backup.secret_key):
            self.stderr.write(
                f"TAPETE_SECRET_KEY is not the backup's key. Set it to the text of `{archive.SECRET_KEY}` in "
                "the backup before you start the site, or all are logged out and guests lose their matches."
            )

    def to_sqlite(self, backup: archive.Backup, *, replace: bool) -> None:
        if aside := data_folder.restore_database(backup, replace=replace):
            self.stdout.write(f"What was there before is now in {aside}")
        self.stdout.write(f"Restored in {settings.DATA_DIR}")

    def to_postgresql(self, backup: archive.Backup, *, replace: bool) -> None:
        need_database()
        report = postgresql.load(
            backup, replace=replace, before_commit=partial(data_folder.restore_key, backup)
        )
        if report.replaced:
            self.stdout.write(f"What was there before is now in {report.replaced}")
        for value in report.mended:
            self.stderr.write(f"{value} had a character that PostgreSQL can't store. It is now U+FFFD.")
        self.stdout.write(f"Restored in the PostgreSQL database {connection.settings_dict['NAME']}")
        self.stdout.write(f"Rows: {report.rows}")
