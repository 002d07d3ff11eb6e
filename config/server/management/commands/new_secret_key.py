from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from config.server.requirements import keep_secret_key


class Command(BaseCommand):
    help = "Give a new secret key to a site that has lost its own. All are logged out, and guests are lost."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.SECRET_KEY_IS_MISSING:
            raise CommandError("This site has its secret key. Nothing was changed.")
        keep_secret_key()
        self.stdout.write(f"There is a new secret key in {settings.DATA_DIR}")
