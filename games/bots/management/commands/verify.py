from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext, ngettext

from games.rules.errors import BadRecord
from games.rules.record_file import verify_records


class Command(BaseCommand):
    help = "Replay a match record, or a file of one a line, and report the first thing that is wrong."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            with file.open("rb") as records:
                count = verify_records(records)
        except OSError as error:
            message = gettext("Can't read %(file)s: %(problem)s.")
            raise CommandError(message % {"file": file, "problem": error.strerror}) from error
        except BadRecord as error:
            raise CommandError(error.translated(gettext)) from error
        message = ngettext("%(count)s record is valid.", "%(count)s records are valid.", count)
        self.stdout.write(message % {"count": count})
