import json
import secrets
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext, ngettext
from tqdm import tqdm

from games.bots.levels import LEVELS
from games.bots.lineup import find_bot, options_for
from games.bots.simulation import BotError, NamedBot, SimulatedMatch, play_match
from games.bots.tally import Tally
from games.rules.catalog import GAMES, game_named
from games.rules.errors import RuleError
from games.rules.game import Game, Json

INTERRUPTED = 130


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

    def handle(self, *, matches: int, seed: object, records: Path | None, **given: Any) -> None:
        if matches < 1:
            raise CommandError(gettext("--matches must be 1 or more."))
        seed = secrets.randbelow(10**9) if seed is None else seed
        game, options, bots = _table(given["game"], given["bots"], given["options"])
        tally = Tally(game.sides(options), [bot.name for bot in bots])
        try:
            with ExitStack() as stack:
                file = records and stack.enter_context(records.open("w", encoding="utf-8", newline="\n"))
                bar = stack.enter_context(_progress_bar(matches, shown=given["verbosity"] > 0))
                for match in _play(game, options, bots, matches, seed):
                    tally.add(match.result)
                    if file:
                        file.write(json.dumps(match.record(), separators=(",", ":")) + "\n")
                    bar.update()
        except OSError as error:
            message = gettext("Can't write %(file)s: %(problem)s.")
            raise CommandError(message % {"file": records, "problem": error.strerror}) from error
        except KeyboardInterrupt:
            self._report(tally, seed)
            raise CommandError(gettext("Interrupted."), returncode=INTERRUPTED) from None
        self._report(tally, seed)

    def _report(self, tally: Tally, seed: object) -> None:
        heading = ngettext(
            "%(count)s match, seed %(seed)s", "%(count)s matches, seed %(seed)s", tally.matches
        )
        self.stdout.write(heading % {"count": tally.matches, "seed": seed})
        row = gettext("Side %(side)s (%(bots)s): won %(wins)s (%(share)s), mean score %(score)s")
        for each in tally.standings():
            figures = {"wins": each.wins, "share": f"{each.share:.1%}", "score": f"{each.mean_score:.2f}"}
            self.stdout.write(row % {"side": each.side, "bots": " + ".join(each.names), **figures})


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


def _play(
    game: Game, options: Json, bots: Sequence[NamedBot], matches: int, seed: object
) -> Iterator[SimulatedMatch]:
    for number in range(1, matches + 1):
        try:
            yield play_match(game, options, bots, Random(f"{seed}|{number}"))
        except BotError as error:
            message = gettext("Match %(match)s of seed %(seed)s: %(problem)s")
            raise CommandError(
                message % {"match": number, "seed": seed, "problem": error.translated(gettext)}
            ) from error
