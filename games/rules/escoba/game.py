"""Escoba behind the Game protocol: its options, its ladders and the shape of its moves."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from common.types import Json
from games.rules.cards import parse_card, parse_cards
from games.rules.errors import BadOptions
from games.rules.escoba.captures import VALUE
from games.rules.escoba.position import EscobaOptions, EscobaPosition
from games.rules.escoba.statistics import STATISTICS, tally
from games.rules.game import Game, Option, Statistic, Step, typed_move
from games.rules.options import check_options, seats_option
from games.rules.shuffle import Shuffle
from games.rules.wording import gettext_noop


class Escoba:
    name = "escoba"
    title = gettext_noop("Escoba")
    target_label = gettext_noop("Points")
    choices: Sequence[Option] = (
        seats_option(most=4),
        Option(
            "teams",
            gettext_noop("Pairs"),
            {False: gettext_noop("Each alone"), True: gettext_noop("In pairs")},
        ),
        Option(
            "scoring",
            gettext_noop("The fourth point"),
            {
                "prime": gettext_noop("The prime, card by card"),
                "prime_points": gettext_noop("The prime, by points"),
                "sevens": gettext_noop("Most sevens"),
                "prime_and_sevens": gettext_noop("The prime and most sevens"),
            },
        ),
        Option(
            "bonuses",
            gettext_noop("Bonuses"),
            {False: gettext_noop("No bonuses"), True: gettext_noop("With bonuses")},
            hint=gettext_noop(
                "All ten coins, +1. All four sevens, +1. With two sides, 31 cards or more, +2."
            ),
        ),
    )
    ladders: Mapping[str, str] = {
        "escoba-2": gettext_noop("Escoba for two"),
        "escoba-multi": gettext_noop("Escoba for three or four"),
        "escoba-pairs": gettext_noop("Escoba in pairs"),
    }
    statistics: Sequence[Statistic] = STATISTICS

    def options(self, given: object) -> Json:
        options = EscobaOptions(**check_options(given, self.choices, default_target=21))
        if options.teams and options.seats != 4:
            raise BadOptions(gettext_noop("Playing in teams needs 4 seats."))
        return options.dump()

    def sides(self, options: Json) -> list[list[int]]:
        return [[0, 2], [1, 3]] if options["teams"] else [[seat] for seat in range(options["seats"])]

    def ladder(self, options: Json) -> str:
        if options["teams"]:
            return "escoba-pairs"
        return "escoba-2" if options["seats"] == 2 else "escoba-multi"

    def parse_move(self, raw: object) -> Json:
        move = typed_move(raw, ["play"])
        return {
            "type": "play",
            "card": parse_card(move.get("card"), VALUE, key="card"),
            "capture": parse_cards(move.get("capture"), VALUE, key="capture"),
        }

    def start(self, options: Json, shuffle: Shuffle) -> Step:
        chosen = EscobaOptions(**options)
        return EscobaPosition.deal_hand(
            chosen,
            shuffle,
            number=1,
            dealer=shuffle.first_dealer(),
            scores=(0,) * chosen.side_count,
            last_hand=None,
        )

    def load(self, options: Json, dumped: Json) -> EscobaPosition:
        return EscobaPosition.load(EscobaOptions(**options), dumped)

    def tally(self, options: Json, steps: Iterable[tuple[Step, bool]]) -> list[Counter[str]]:
        return tally(EscobaOptions(**options), steps)


GAME: Game = Escoba()
