"""The site's bots, by game and level. A bot sees one seat's view and log, and nothing else."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random

from common.types import Json
from games.rules.catalog import optional_part
from games.rules.shuffle import Shuffle
from games.rules.wording import gettext_noop

Bot = Callable[[Json, list[Json], Random], Json]

#: Each level's label, weakest first. A game need not have them all.
LEVELS: Mapping[str, str] = {
    "random": gettext_noop("Random bot"),
    "casual": gettext_noop("Casual bot"),
    "strong": gettext_noop("Strong bot"),
    "expert": gettext_noop("Expert bot"),
}


def at_random(view: Json, log: list[Json], rng: Random) -> Json:
    moves: list[Json] = view["legal"]
    return rng.choice(moves)


@dataclass(frozen=True, slots=True, kw_only=True)
class Bots:
    """What `games/bots/NAME/__init__.py` may give as `BOTS`."""

    #: By the names in `LEVELS`. Left out, `random` picks among the view's `legal` moves.
    levels: Mapping[str, Bot] = field(default_factory=dict)
    #: The levels that need no log, and answer in less time than it takes to ask another process.
    instant: Collection[str] = ("random",)
    #: The levels that take a keyword `effort`: the share of their usual thought, from 0 to 1.
    can_hurry: Collection[str] = ()
    #: Whether, from the second hand on, a log's first event has the seat's logs of the `earlier` hands.
    remember_hands: bool = False
    #: Who moves for a player that is out of time or gone, at once and with no log. Left out, it is `random`.
    automatic: Bot | None = None
    #: How many of them a quick game seats. Left out, they fill the game's default table.
    in_quick_game: int | None = None
    #: Each level's house rating on each ladder. Results keep the figure that they used.
    ratings: Mapping[str, Mapping[str, int]] = field(default_factory=dict)


@cache
def bots_of(game_name: str) -> Bots:
    return optional_part(f"games.bots.{game_name}", "BOTS") or Bots()


def bot_for(game_name: str, level: str, *, effort: float = 1) -> Bot:
    bots = bots_of(game_name)
    bot: Callable[..., Json] = {"random": at_random, **bots.levels}[level]
    return partial(bot, effort=effort) if effort < 1 and level in bots.can_hurry else bot


def luck_of(shuffle: Shuffle, moves_made: int) -> Random:
    """For a bot that must answer the same play of the same deal in the same way."""
    return Random(f"{shuffle.seed.hex()}|{moves_made}")


def is_instant(game_name: str, level: str) -> bool:
    return level in bots_of(game_name).instant


def automatic_player(game_name: str) -> Bot:
    return bots_of(game_name).automatic or bot_for(game_name, "random")


def levels_of(game_name: str) -> dict[str, str]:
    """The part of `LEVELS` that this game has."""
    own = {"random", *bots_of(game_name).levels}
    return {level: label for level, label in LEVELS.items() if level in own}


def usual_level(game_name: str) -> str:
    """The level that a form offers first."""
    return "casual" if "casual" in levels_of(game_name) else "random"


def hint_level(game_name: str) -> str | None:
    """The strongest level, unless it plays at random."""
    *_weaker, best = levels_of(game_name)
    return None if best == "random" else best
