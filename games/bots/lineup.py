"""Finds the bots that a simulation names: the site's levels, and people's own functions."""

import importlib
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random

from common.types import Json
from games.bots.levels import Bot, bot_for, levels_of
from games.bots.simulation import BotError, NamedBot, describe
from games.rules.errors import BadOptions
from games.rules.game import Game
from games.rules.wording import gettext_noop


@dataclass(frozen=True, slots=True)
class _OwnBot:
    """Goes to another process by its name, since a lambda or a closure would not pickle."""

    name: str
    function: Bot

    def __call__(self, view: Json, log: list[Json], rng: Random) -> Json:
        return self.function(view, log, rng)

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _load, (self.name,)


def options_for(game: Game, given: object, *, seats: int) -> Json:
    """The options of a table with one seat for each bot."""
    if not isinstance(given, dict):
        raise BadOptions(gettext_noop("The options must be a JSON object."))
    allowed = next(option.choices for option in game.choices if option.name == "seats")
    if seats not in allowed:
        raise BadOptions(
            gettext_noop("This game needs %(least)s to %(most)s bots, one for each seat."),
            least=min(allowed),
            most=max(allowed),
        )
    options = game.options({"seats": seats} | given)
    if options["seats"] != seats:
        raise BadOptions(
            gettext_noop("The option “seats” must be the number of bots, %(seats)s."), seats=seats
        )
    return options


def find_bot(game: Game, name: str) -> NamedBot:
    """A level, or `module:function` from the current folder or anything installed."""
    levels = levels_of(game.name)
    if name in levels:
        return NamedBot(name, bot_for(game.name, name))
    module_name, _, function_name = name.partition(":")
    if not module_name or not function_name:
        raise BotError(
            gettext_noop("There is no bot “%(bot)s”. Name a level (%(levels)s) or module:function."),
            bot=name,
            levels=", ".join(levels),
        )
    return NamedBot(name, _load(name))


def _load(name: str) -> _OwnBot:
    module_name, _, function_name = name.partition(":")
    # An installed command, unlike `python -m`, does not look in the current folder.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        function = getattr(importlib.import_module(module_name), function_name)
    except (Exception, SystemExit) as error:
        raise BotError(
            gettext_noop("The bot %(bot)s can't be loaded: %(error)s"), bot=name, error=describe(error)
        ) from error
    if not callable(function):
        raise BotError(gettext_noop("The bot %(bot)s is not a function."), bot=name)
    return _OwnBot(name, function)
