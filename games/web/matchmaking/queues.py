"""The ranked queues, one for each ladder, worked out from what each game declares."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from common.queries import prepared
from common.refusals import Refusal
from common.types import Json
from games.matches.models import MatchTarget
from games.rules.catalog import GAMES
from games.rules.game import Game
from games.rules.tables import tables_of
from games.web.matchmaking.pairing import Layout


@dataclass(frozen=True, slots=True)
class RankedQueue:
    name: str
    game: Game
    #: The options for each number of seats, all but the target, which is the staff's to set.
    tables: Mapping[int, Json]

    @property
    def title(self) -> str:
        return _(self.game.ladders[self.name])

    @property
    def layouts(self) -> list[Layout]:
        return [self.game.sides(options) for options in self.tables.values()]

    @property
    def has_partners(self) -> bool:
        return all(len(side) == 2 for layout in self.layouts for side in layout)


def _queues_of(game: Game) -> list[RankedQueue]:
    """Each number of seats gets the most usual options of its ladder."""
    tables: dict[str, dict[int, Json]] = {name: {} for name in game.ladders}
    for options in tables_of(game):
        tables[game.ladder(options)].setdefault(options["seats"], options)
    return [RankedQueue(name, game, options) for name, options in tables.items()]


QUEUES = {queue.name: queue for game in GAMES.values() for queue in _queues_of(game)}


@prepared
def _ranked_games() -> QuerySet[Any, Any]:
    return MatchTarget.objects.filter(enabled=True, ranked=True).values_list("game")


def on_offer() -> list[RankedQueue]:
    games = {game for (game,) in _ranked_games()}
    return [queue for queue in QUEUES.values() if queue.game.name in games]


def offered(name: str) -> RankedQueue:
    for queue in on_offer():
        if queue.name == name:
            return queue
    raise Refusal("bad_options", _("This kind of match is not on offer at the moment."))
