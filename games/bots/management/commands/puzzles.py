import json
import secrets
from argparse import ArgumentParser
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext

from common.cores import cores
from games.bots.management.commands.simulate import INTERRUPTED, MAX_JOBS
from games.bots.puzzles import find_puzzles, finder_of
from games.rules.catalog import GAMES, game_named
from games.rules.errors import RuleError


class Command(BaseCommand):
    help = "Find puzzles in matches between bots, with no database, and print one a line as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help=" or ".join(GAMES))
        parser.add_argument("--count", required=True, type=int, metavar="N")
        parser.add_argument("--seed", metavar="S", help="any text; the same seed finds the same puzzles")
        parser.add_argument("--exact", action="store_true", help="only those where every card can be counted")
        parser.add_argument("--jobs", type=int, default=cores(), metavar="N", help="default: one a core")

    def handle(self, *, game: str, count: int, seed: object, exact: bool, jobs: int, **given: Any) -> None:
        _require_puzzles(game, exact=exact)
        if count < 1:
            raise CommandError(gettext("--count must be 1 or more."))
        if not 1 <= jobs <= MAX_JOBS:
            raise CommandError(gettext("--jobs must be from 1 to %(most)s.") % {"most": MAX_JOBS})
        seed = secrets.randbelow(10**9) if seed is None else seed
        try:
            with closing(find_puzzles(game, count, seed, jobs=jobs, only_exact=exact)) as puzzles:
                for puzzle in puzzles:
                    self.stdout.write(json.dumps(puzzle.written(), separators=(",", ":")))
                    self.stdout.flush()
        except BrokenProcessPool as error:
            message = gettext("A process died while playing the matches of seed %(seed)s.")
            raise CommandError(message % {"seed": seed}) from error
        except BrokenPipeError:
            raise CommandError(gettext("Interrupted.")) from None
        except KeyboardInterrupt:
            raise CommandError(gettext("Interrupted."), returncode=INTERRUPTED) from None


def _require_puzzles(game_name: str, *, exact: bool) -> None:
    try:
        finder = finder_of(game_named(game_name).name)
    except RuleError as error:
        raise CommandError(error.translated(gettext)) from error
    if not finder:
        raise CommandError(gettext("This game has no puzzles."))
    if exact and not finder.exact_every:
        raise CommandError(gettext("This game has no exact puzzles. Leave out --exact."))
