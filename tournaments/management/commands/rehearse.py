import json
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from games.rules.catalog import GAMES, game_named
from games.rules.errors import RuleError
from tournaments.engine.rehearsal import rehearse
from tournaments.formats import catalog
from tournaments.formats.snapshot import Format
from tournaments.models import Tournament

FORMATS_OF_FLAGS = {
    "rounds": (Format.SWISS, Format.ROUND_ROBIN),
    "legs": (Format.ROUND_ROBIN,),
    "play_off": (Format.ROUND_ROBIN,),
    "lives": (Format.LIVES,),
}


class Command(BaseCommand):
    help = "Run a tournament with random results, keep nothing, and print its export."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", required=True, choices=[each.value for each in Format])
        parser.add_argument("--entrants", required=True, type=int, metavar="N")
        parser.add_argument("--game", default=next(iter(GAMES)), metavar="G", help=" or ".join(GAMES))
        parser.add_argument("--options", default="{}", metavar="JSON", help='such as {"seats": 3}')
        parser.add_argument("--rounds", type=int, metavar="R", help="the rounds of a Swiss or of a league")
        parser.add_argument("--legs", type=int, metavar="L", help="2 for a league played home and away")
        parser.add_argument("--play-off", type=int, metavar="N", help="how many go on from a league")
        parser.add_argument("--lives", type=int, metavar="L", help="the losses that put an entrant out")
        parser.add_argument("--seed", metavar="S", help="any text; the same seed gives the same results")

    def handle(self, *, entrants: int, seed: object, **given: Any) -> None:
        try:
            tournament = Tournament(
                format=given["format"],
                format_options=self._format_options(given),
                game=given["game"],
                options=game_named(given["game"]).options(_parsed(given["options"])),
            )
            catalog.check(tournament.plan, entrants)
        except RuleError as error:
            raise CommandError(error.translated(_)) from error
        export = rehearse(tournament, entrants=entrants, rng=Random(None if seed is None else str(seed)))
        self.stdout.write(json.dumps(export))

    def _format_options(self, given: dict[str, Any]) -> dict[str, int]:
        chosen = {}
        for flag, formats in FORMATS_OF_FLAGS.items():
            if given[flag] is None:
                continue
            if given["format"] in formats:
                chosen[flag] = given[flag]
            else:
                warning = _("%(flag)s is ignored: it is only for --format %(format)s.")
                name = "--" + flag.replace("_", "-")
                self.stderr.write(warning % {"flag": name, "format": ", ".join(formats)})
        return chosen


def _parsed(options: str) -> object:
    try:
        return json.loads(options)
    except (ValueError, RecursionError) as error:
        raise CommandError(_("--options is not valid JSON (%(problem)s).") % {"problem": error}) from error
