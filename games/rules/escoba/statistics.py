"""A player's figures in Escoba. Only a finished hand counts, and only for those who made all their moves."""

from collections import Counter
from collections.abc import Iterable

from common.types import Json
from games.rules.escoba.position import EscobaOptions
from games.rules.escoba.scoring import bonus_points
from games.rules.game import Statistic, Step
from games.rules.wording import gettext_noop

STATISTICS = (
    Statistic(gettext_noop("Escobas a hand"), "escobas", "hands", is_share=False),
    Statistic(gettext_noop("Points a hand"), "points", "hands", is_share=False),
    Statistic(gettext_noop("Most cards"), "cards_won", "cards_at_stake"),
    Statistic(gettext_noop("Most coins"), "coins_won", "coins_at_stake"),
    Statistic(gettext_noop("Seven of coins"), "seven_of_coins_won", "seven_of_coins_at_stake"),
    Statistic(gettext_noop("Prime"), "prime_won", "prime_at_stake"),
    Statistic(gettext_noop("Most sevens"), "sevens_won", "sevens_at_stake"),
    Statistic(gettext_noop("Bonus points a hand"), "bonus_points", "hands_with_bonuses", is_share=False),
)


def tally(options: EscobaOptions, steps: Iterable[tuple[Step, bool]]) -> list[Counter[str]]:
    counts = [Counter[str]() for _ in range(options.seats)]
    escobas: Counter[int] = Counter()
    absent: set[int] = set()
    for step, auto in steps:
        for event in (each.public for each in step.events):
            if event["type"] == "opening":
                escobas[event["seat"]] += event["escobas"]
            elif event["type"] == "play":
                escobas[event["seat"]] += event["escoba"]
                if auto:
                    absent.add(event["seat"])
            elif event["type"] == "score":
                sheet = step.position.view(None)["last_hand"]
                for seat in set(range(options.seats)) - absent:
                    counts[seat] += _hand(sheet, side=options.side_of(seat), escobas=escobas[seat])
                escobas, absent = Counter(), set()
    return counts


def _hand(sheet: Json, *, side: int, escobas: int) -> Counter[str]:
    """In pairs the points are the pair's, and the escobas each player's own."""
    counts = Counter(hands=1, escobas=escobas, points=sheet["points"][side])
    for category in sheet["categories"]:
        name = "prime" if category["name"] == "prime_points" else category["name"]
        counts[f"{name}_at_stake"] = 1
        counts[f"{name}_won"] = int(category["winner"] == side)
    if "bonuses" in sheet:
        counts.update(hands_with_bonuses=1, bonus_points=bonus_points(sheet["bonuses"], side))
    return counts
