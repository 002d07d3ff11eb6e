"""The one list of games, and the way to what each keeps in its own folders. See docs/adding-a-game.md."""

from importlib import import_module
from typing import Any

from games.rules.errors import BadOptions
from games.rules.game import Game
from games.rules.wording import gettext_noop

#: In the order that pages list them. Forms start with the first.
_NAMES = [
    "escoba",
    "mentiroso",
]

GAMES: dict[str, Game] = {name: import_module(f"games.rules.{name}.game").GAME for name in _NAMES}


def game_named(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise BadOptions(gettext_noop("The game must be one of: %(games)s."), games=", ".join(GAMES))
    return GAMES[name]


def optional_part(module: str, name: str) -> Any:
    """What one of a game's modules has under this name, or None if the game does without it."""
    try:
        return getattr(import_module(module), name, None)
    except ModuleNotFoundError as error:
        if f"{module}.".startswith(f"{error.name}."):
            return None
        raise  # It is there, and one of its own imports is broken.
