"""Mentiroso behind the Game protocol: its options, its ladder and the shape of its moves."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from common.types import Json
from games.rules.cards import pack, parse_cards
from games.rules.errors import MalformedMove
from games.rules.game import Game, Option, Statistic, Step, typed_move
from games.rules.mentiroso.position import MentirosoOptions, MentirosoPosition
from games.rules.mentiroso.statistics import STATISTICS, tally
from games.rules.options import check_options, seats_option
from games.rules.plain import is_int
from games.rules.shuffle import Shuffle
from games.rules.wording import gettext_noop

_EVERY_CARD = frozenset(pack(48, jokers=True))


class Mentiroso:
    name = "mentiroso"
    title = gettext_noop("Mentiroso")
    target_label = gettext_noop("Hands")
    choices: Sequence[Option] = (
        seats_option(most=5),
        Option("pack", gettext_noop("Pack"), {40: gettext_noop("40 cards"), 48: gettext_noop("48 cards")}),
        Option(
            "jokers",
            gettext_noop("Jokers"),
            {False: gettext_noop("No jokers"), True: gettext_noop("Four jokers")},
        ),
    )
    ladders: Mapping[str, str] = {"mentiroso": gettext_noop("Mentiroso")}
    statistics: Sequence[Statistic] = STATISTICS

    def options(self, given: object) -> Json:
        return check_options(given, self.choices, default_target=1)

    def sides(self, options: Json) -> list[list[int]]:
        return [[seat] for seat in range(options["seats"])]

    def ladder(self, options: Json) -> str:
        return "mentiroso"

    def parse_move(self, raw: object) -> Json:
        move = typed_move(raw, ["play", "challenge", "discard"])
        if move["type"] == "challenge":
            return {"type": "challenge"}
        if move["type"] == "discard":
            ranks = move.get("ranks")
            if not isinstance(ranks, list) or not all(map(is_int, ranks)):
                raise MalformedMove(gettext_noop("“ranks” must be a list of whole numbers."))
            return {"type": "discard", "ranks": sorted(ranks)}
        cards = parse_cards(move.get("cards"), _EVERY_CARD, key="cards")
        if not is_int(move.get("claim")):
            raise MalformedMove(gettext_noop("“claim” must be a rank, as a whole number."))
        return {"type": "play", "cards": cards, "claim": move["claim"]}

    def start(self, options: Json, shuffle: Shuffle) -> Step:
        zeros = (0,) * options["seats"]
        return MentirosoPosition.deal_hand(
            MentirosoOptions(**options),
            shuffle,
            number=1,
            dealer=shuffle.first_dealer(),
            scores=zeros,
            cards_left=zeros,
            last_hand=None,
        )

    def load(self, options: Json, dumped: Json) -> MentirosoPosition:
        return MentirosoPosition.load(MentirosoOptions(**options), dumped)

    def tally(self, options: Json, steps: Iterable[tuple[Step, bool]]) -> list[Counter[str]]:
        return tally(MentirosoOptions(**options), steps)


GAME: Game = Mentiroso()
