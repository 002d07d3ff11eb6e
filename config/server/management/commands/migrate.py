from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate

from config.server import versions
from config.server.backups import archive, folder
from config.server.requirements import need_database, need_secret_key
from games.matches.setup.offer import offer_new_games


class Command(migrate.Command):
    help = "Bring the database up to date. It is backed up before any change."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_true", help="Change the database without a backup.")

    def handle(self, *args: Any, no_backup: bool, **options: Any) -> None:
        need_database()
        if not (applied := versions.applied()):
            need_secret_key()
        self.needs_backup = bool(applied) and not no_backup
        if not options["prune"]:
            versions.refuse_newer(applied, what="database")
        elif options["app_label"] in {app for app, _ in versions.unknown(applied)}:
            self.back_up(going_back=True)
        super().handle(*args, **options)
        if not any(options[partial] for partial in ("app_label", "plan", "check_unapplied", "fake")):
            offer_new_games()

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action in ("apply_start", "unapply_start"):
            self.back_up(going_back=action == "unapply_start")
        super().migration_progress_callback(action, migration, fake)

    def back_up(self, *, going_back: bool) -> None:
        if not self.needs_backup:
            return
        self.needs_backup = False
        file = folder.new_file("before-rollback" if going_back else "before-upgrade")
        try:
            archive.write(file)
        except CommandError as error:
            raise CommandError(f"{error} Nothing was changed. To go on unsaved, add --no-backup.") from None
        doing = "Rolling back" if going_back else "Upgrading"
        self.stdout.write(f"{doing} the database. It was saved first, in {file}")
