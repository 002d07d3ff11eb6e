from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.server.backups import archive


class Command(BaseCommand):
    help = "Save a site on SQLite, with its secret key, in one zip file. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            type=Path,
            help="a folder, or a new file ending in .zip; default: `backups` in the data folder",
        )

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump: see docs/operating.md.")
        database = Path(connection.settings_dict["NAME"])
        if not (database.exists() and database.stat().st_size):
            raise CommandError(f"There is no site in {database.parent}. Is TAPETE_DATA_DIR right?")
        path = path or archive.own_folder()
        if path.is_dir():
            path /= f"{archive.dated('tapete')}.zip"
        elif path.suffix != ".zip":  # such as a disk that is not plugged in
            raise CommandError(f"There is no folder {path}. Name a folder, or a new file ending in .zip.")
        archive.write(path)
        self.stdout.write(f"Saved {path}")
        if settings.SECRET_KEY_IS_MISSING:
            self.stderr.write(
                "It has no secret key, because the data folder has none and TAPETE_SECRET_KEY is not set. "
                "Set that as it is for the site, or keep a copy of it."
            )
