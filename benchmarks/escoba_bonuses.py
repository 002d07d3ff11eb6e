"""Whether Escoba's bots play for the bonuses. Run `python -m benchmarks.escoba_bonuses LEVEL DEALS`.

At a table for two with bonuses, a level meets itself told that there are none. Each deal is one hand, played
twice with the seats swapped.
"""

import argparse
from collections import Counter
from functools import partial
from random import Random

from common.types import Json
from games.bots.intervals import Ratio
from games.bots.levels import Bot, bot_for
from games.bots.simulation import NamedBot, play_match
from games.rules.escoba.game import Escoba
from games.rules.escoba.scoring import bonus_points
from games.rules.record import Replay

GAME = Escoba()
OPTIONS = GAME.options({"target": 1, "scoring": "sevens", "bonuses": True})


def unaware(bot: Bot, view: Json, log: list[Json], rng: Random) -> Json:
    return bot(view | {"options": view["options"] | {"bonuses": False}}, log, rng)


def first_sheet(bots: list[NamedBot], deal: int) -> Json:
    match = play_match(GAME, OPTIONS, bots, Random(f"bonuses|{deal}"))
    steps = Replay(GAME, OPTIONS, match.shuffle).steps(match.moves)
    sheet: Json = next(filter(None, (step.position.view(None)["last_hand"] for step, _ in steps)))
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=["strong", "expert"])
    parser.add_argument("deals", type=int)
    given = parser.parse_args()
    bot = bot_for(GAME.name, given.level)
    pair = [NamedBot("aware", bot), NamedBot("unaware", partial(unaware, bot))]
    won = {each.name: Counter[str]() for each in pair}
    leads = {"bonus points": Ratio(), "all points": Ratio()}
    for deal in range(given.deals):
        for aware, bots in enumerate([pair, pair[::-1]]):
            sheet = first_sheet(bots, deal)
            for bonus in sheet["bonuses"]:
                won[bots[bonus["winner"]].name][bonus["name"]] += 1
            extra = [bonus_points(sheet["bonuses"], side) for side in range(2)]
            for lead, points in zip(leads.values(), [extra, sheet["points"]], strict=True):
                lead.add(deal, points[aware] - points[1 - aware])
    for name, counts in won.items():
        print(f"{name}, in {2 * given.deals} hands: {dict(sorted(counts.items()))}")
    for name, lead in leads.items():
        each = lead.mean()
        print(f"lead in {name} a hand: {each.value:+.3f} [{each.low:+.3f}, {each.high:+.3f}]")


if __name__ == "__main__":
    main()
