import json
import secrets
import sys
from argparse import ArgumentParser
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext
from tqdm import tqdm

from common.cores import cores
from common.types import Json
from games.bots.arena import Arena
from games.bots.levels import LEVELS
from games.bots.lineup import find_bot, options_for
from games.bots.management import report
from games.bots.simulation import BotError, NamedBot
from games.bots.tally import Tally
from games.rules.catalog import GAMES, game_named
from games.rules.errors import RuleError
from games.rules.game import Game

INTERRUPTED = 130
MAX_JOBS = max(32, cores())


class Command(BaseCommand):
    help = "Have bots play each other, with no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", metavar="GAME", help=" or ".join(GAMES))
        parser.add_argument(
            "--bots",
            required=True,
            metavar="A,B[,...]",
            help=f"one a seat: {', '.join(LEVELS)} or module:function",
        )
        parser.add_argument("--matches", required=True, type=int, metavar="N")
        parser.add_argument("--seed", metavar="S", help="any text; the same seed plays the same matches")
        parser.add_argument("--options", default="{}", metavar="JSON", help='such as {"target": 3}')
        parser.add_argument("--records", type=Path, metavar="FILE", help="write one match record a line")
        parser.add_argument("--jobs", type=int, default=cores(), metavar="N", help="default: one a core")

    def handle(self, *, matches: int, seed: object, records: Path | None, jobs: int, **given: Any) -> None:
        if matches < 1:
            raise CommandError(gettext("--matches must be 1 or more."))
        if not 1 <= jobs <= MAX_JOBS:
            raise CommandError(gettext("--jobs must be from 1 to %(most)s.") % {"most": MAX_JOBS})
        seed = secrets.randbelow(10**9) if seed is None else seed
        arena = Arena(*_table(given["game"], given["bots"], given["options"]), seed)
        tally = arena.empty_tally()
        try:
            with ExitStack() as stack:
                file = records and stack.enter_context(records.open("w", encoding="utf-8", newline="\n"))
                bar = stack.enter_context(_progress_bar(matches, shown=given["verbosity"] > 0))
                outcomes = arena.outcomes(matches, jobs=jobs, records=bool(file))
                for outcome in stack.enter_context(closing(outcomes)):
                    tally.add(outcome)
                    if file:
                        file.write(json.dumps(outcome.record, separators=(",", ":")) + "\n")
                    bar.update()
        except BotError as error:
            message = gettext("Match %(match)s of seed %(seed)s: %(problem)s")
            raise CommandError(
                message % {"match": tally.matches + 1, "seed": seed, "problem": error.translated(gettext)}
            ) from error
        except BrokenProcessPool as error:
            message = gettext("A process died while playing the matches of seed %(seed)s.")
            raise CommandError(message % {"seed": seed}) from error
        except OSError as error:
            message = gettext("Can't write %(file)s: %(problem)s.")
            raise CommandError(message % {"file": records, "problem": error.strerror}) from error
        except KeyboardInterrupt:
            self._report(tally, seed)
            raise CommandError(gettext("Interrupted."), returncode=INTERRUPTED) from None
        self._report(tally, seed)

    def _report(self, tally: Tally, seed: object) -> None:
        for line in report.results(tally, seed):
            self.stdout.write(line)
        self.stdout.flush()
        # Times differ from run to run. Apart from them, a seed always gives the same standard output.
        for line in report.times(tally):
            self.stderr.write(line, style_func=str)


def _progress_bar(matches: int, *, shown: bool) -> "tqdm[Any]":
    # Not the command's own stderr, which would end every redraw with a new line and paint it red.
    seconds_between_redraws = 0.1 if sys.stderr.isatty() else 5
    return tqdm(
        total=matches, file=sys.stderr, unit="", mininterval=seconds_between_redraws, disable=not shown
    )


def _table(game_name: str, bot_names: str, options_json: str) -> tuple[Game, Json, list[NamedBot]]:
    try:
        given = json.loads(options_json)
    except (ValueError, RecursionError) as error:
        raise CommandError(
            gettext("--options is not valid JSON (%(problem)s).") % {"problem": error}
        ) from error
    try:
        game = game_named(game_name)
        bots = [find_bot(game, name.strip()) for name in bot_names.split(",")]
        return game, options_for(game, given, seats=len(bots)), bots
    except RuleError as error:
        raise CommandError(error.translated(gettext)) from error
