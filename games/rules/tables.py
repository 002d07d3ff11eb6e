"""The tables that a game can be played at, found by trying its options."""

from contextlib import suppress
from itertools import product

from common.types import Json
from games.rules.errors import BadOptions
from games.rules.game import Game


def tables_of(game: Game) -> tuple[Json, ...]:
    """Every valid set of options but the target, which is the staff's to set. The most usual come first."""
    names = [option.name for option in game.choices]
    tables = []
    for values in product(*(option.choices for option in game.choices)):
        with suppress(BadOptions):
            options = game.options(dict(zip(names, values, strict=True)))
            tables.append({name: options[name] for name in names})
    return tuple(tables)
