"""Moves, views and events, put together from what each game describes."""

from typing import TYPE_CHECKING, Any, Literal, Union

from pydantic import create_model

from games.rules.catalog import GAMES, optional_part
from games.rules.schemas import Schemas, View

_described: list[Schemas] = [
    schemas for name in GAMES if (schemas := optional_part(f"games.rules.{name}.schemas", "SCHEMAS"))
]

if TYPE_CHECKING:
    Move = Any
    AnyView = Any
    Event = Any
else:
    Move = Union[*(move for game in _described for move in game.moves)]
    AnyView = Union[*(game.view for game in _described), View]
    Event = create_model(
        "Event",
        __base__=tuple(game.event_keys for game in reversed(_described)),
        type=Literal["hand", *(kind for game in _described for kind in game.event_types), "score"],
    )
