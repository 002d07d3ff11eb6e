"""What the lobby lists besides tables: the games, and one's own ratings."""

from typing import Any, NamedTuple

from django.db.models import Exists, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from common.queries import Columns, fetch, prepared
from games.matches.models import ClockPreset, MatchTarget, Pace
from games.matches.output.describe import game_title
from games.ratings.models import Rating
from games.rules.catalog import GAMES

_RATING = Columns(Rating)


class GameListing(NamedTuple):
    name: str
    can_be_ranked: bool
    can_be_slow: bool

    @property
    def title(self) -> str:
        return game_title(self.name)

    @property
    def templates(self) -> list[str]:
        """A game may bring its own picture and a line about itself."""
        return [f"games/{self.name}/lobby.html", "lobby/game.html"]


@prepared
def _targets() -> QuerySet[Any, Any]:
    slow_clocks = Exists(ClockPreset.objects.filter(enabled=True, pace=Pace.SLOW))
    return MatchTarget.objects.filter(enabled=True).values_list("game", "ranked", "ranked_slow", slow_clocks)


def games_on_offer() -> tuple[GameListing, ...]:
    targets = _targets()
    ranked = {game for game, live, slow, has_slow_clock in targets if live or (slow and has_slow_clock)}
    offered = {game: has_slow_clock for game, *_, has_slow_clock in targets}
    return tuple(GameListing(name, name in ranked, offered[name]) for name in GAMES if name in offered)


def ratings_of(user: User) -> list[tuple[str, Rating]]:
    rows = fetch(f"SELECT {_RATING} FROM {_RATING.table} WHERE user_id = %s", user.pk)
    ratings = {rating.ladder: rating for rating in map(_RATING.load, rows)}
    return [
        (gettext(label), ratings[ladder])
        for game in GAMES.values()
        for ladder, label in game.ladders.items()
        if ladder in ratings
    ]
