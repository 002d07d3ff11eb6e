import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext

from tournaments.entry.imports.reading import read_file
from tournaments.entry.imports.sheet import BadList


class Command(BaseCommand):
    help = "Print, as JSON, the entrants that an import would read from a CSV, text or .xlsx file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            with file.open("rb") as content:
                found = read_file(content)
        except OSError as error:
            message = gettext("Can't read %(file)s: %(problem)s.")
            raise CommandError(message % {"file": file, "problem": error.strerror}) from error
        except BadList as error:
            raise CommandError(error.message) from error
        for note in found.notes():
            self.stderr.write(note, self.style.WARNING)
        entrants = [
            {"name": each.name, "members": each.members, "seed": each.seed, "club": each.club}
            for each in found.entrants
        ]
        self.stdout.write(json.dumps(entrants, ensure_ascii=False, indent=2))
