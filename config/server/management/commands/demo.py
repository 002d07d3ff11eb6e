from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from filelock import FileLock, Timeout

from config.server.demo import steps
from config.server.demo.players import sample_players
from config.server.demo.schedule import Size
from config.server.requirements import need_database


class Command(BaseCommand):
    help = (
        "Fill the site with sample players, matches, events and a season. Safe to repeat, and while it runs."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--remove", action="store_true", help="take all sample data away again")

    def handle(self, *args: Any, remove: bool, **options: Any) -> None:
        need_database()
        try:
            with FileLock(settings.DATA_DIR / "demo.lock", blocking=False):
                call_command("migrate", interactive=False, verbosity=0)
                for noun, count in steps.remove_all() if remove else steps.add_all(Size()):
                    self.stdout.write(f"Sample {noun} {'removed' if remove else 'added'}: {count}")
        except Timeout:
            raise CommandError("Another `tapete demo` is running. Wait for it to end.") from None
        if remove and (kept := [player.username for player in sample_players()]):
            self.stdout.write(f"Kept, because real players have met them: {', '.join(kept)}")
