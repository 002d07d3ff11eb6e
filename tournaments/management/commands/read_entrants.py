import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext

from tournaments.entry.imports.entrants import entrants_of
from tournaments.entry.imports.guessing import Guess, guess
from tournaments.entry.imports.mapping import Role
from tournaments.entry.imports.reading import read_file
from tournaments.entry.imports.sheet import BadList, Grid, excerpt


class Command(BaseCommand):
    help = "Print, as JSON, the entrants that an import would read from a CSV, text or spreadsheet file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--pairs", action="store_true", help="Read the list as a pairs event would.")

    def handle(self, *, file: Path, pairs: bool, **_: Any) -> None:
        try:
            with file.open("rb") as content:
                grid = read_file(content)
        except OSError as error:
            message = gettext("Can't read %(file)s: %(problem)s.")
            raise CommandError(message % {"file": file, "problem": error.strerror}) from error
        except BadList as error:
            raise CommandError(error.message) from error
        guessed = guess(grid, pairs=pairs)
        found = entrants_of(grid, guessed.mapping, pairs=pairs)
        if remarks := [*guessed.doubts, *found.problems, *found.doubts]:
            raise CommandError("\n".join(map(str, remarks)))
        for note in _left_out(grid, guessed):
            self.stderr.write(note, self.style.WARNING)
        entrants = [
            {"name": each.name, "members": each.members, "seed": each.seed, "club": each.club}
            for each in found.entrants
        ]
        # Escapes are the same JSON, and any terminal can take them.
        is_utf8 = (getattr(self.stdout, "encoding", None) or "utf-8").lower() == "utf-8"
        self.stdout.write(json.dumps(entrants, ensure_ascii=not is_utf8, indent=2))


def _left_out(grid: Grid, guessed: Guess) -> list[str]:
    mapping = guessed.mapping
    columns = [
        title
        for column, title in enumerate(guessed.titles)
        if mapping.roles[column] == Role.IGNORE and any(row.cells[column] for row in grid)
    ]
    dropped = mapping.dropped - {guessed.header}
    rows = [excerpt(" ".join(row.cells)) for row in grid if row.number in dropped]
    notes = {
        gettext("Columns that are ignored: %(list)s"): columns,
        gettext("Rows that are left out: %(list)s"): rows,
    }
    return [note % {"list": ", ".join(items)} for note, items in notes.items() if items]
