from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.server import versions
from config.server.backups import archive, folder
from config.server.requirements import need_database


class Command(BaseCommand):
    help = "Save the site, with its secret key, in one zip file. The site can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            type=Path,
            help="a folder, or a new file ending in .zip; default: `backups` in the data folder",
        )

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        self.need_a_site()
        if path is None or path.is_dir():
            path = folder.new_file("tapete", path)
        elif path.suffix != ".zip":  # such as a disk that is not plugged in
            raise CommandError(f"There is no folder {path}. Name a folder, or a new file ending in .zip.")
        archive.write(path)
        self.stdout.write(f"Saved {path}")
        if settings.SECRET_KEY_IS_MISSING:
            self.stderr.write(
                "It has no secret key, because the data folder has none and TAPETE_SECRET_KEY is not set. "
                "Set that as it is for the site, or keep a copy of it."
            )

    def need_a_site(self) -> None:
        name = connection.settings_dict["NAME"]
        if connection.vendor == "postgresql":
            need_database()
            if not versions.applied():
                raise CommandError(f"There is no site in the database {name}. Is DATABASE_URL right?")
        elif not (Path(name).exists() and Path(name).stat().st_size):
            raise CommandError(f"There is no site in {Path(name).parent}. Is TAPETE_DATA_DIR right?")
