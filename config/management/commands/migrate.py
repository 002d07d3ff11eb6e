from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import migrate
from django.db import connection

from config.backups import archive
from config.runtime import versions
from config.runtime.requirements import need_database


class Command(migrate.Command):
    help = "Bring the database up to date. A site on SQLite is backed up first."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Upgrade SQLite without a backup.")

    def handle(self, *args: Any, no_backup: bool, **options: Any) -> None:
        need_database()
        applied = versions.applied()
        if not options["prune"]:
            versions.refuse_newer(applied, what="database")
        upgrading = applied and versions.is_behind(applied)
        only_looking = options["plan"] or options["check_unapplied"]
        if connection.vendor == "sqlite" and upgrading and not (no_backup or only_looking):
            file = archive.own_folder() / f"{archive.dated('before-upgrade')}.zip"
            archive.write(file)
            self.stdout.write(f"Upgrading the database. It was saved first, in {file}")
        super().handle(*args, **options)
