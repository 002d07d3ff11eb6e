"""The level of bot that suits a player, by their latest results against bots."""

from itertools import takewhile
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from accounts.models import User
from games.bots.levels import levels_of, usual_level
from games.matches.models import Seat

#: In a row, at one level. Beating the random bot once is enough.
WINS_TO_RISE = 2
LOSSES_TO_FALL = 3
#: How far back in a player's history to look, so that a long one costs no more than a short one.
MATCHES_READ = 50


class Outcome(NamedTuple):
    level: str
    won: bool
    #: Came last. At a larger table, the places in between are neither.
    lost: bool


def suited_level(user: User, game: str) -> str:
    """The one that they played last, or its neighbour after a run of wins or losses."""
    levels, latest = list(levels_of(game)), _latest_outcomes(user, game)
    if not latest or latest[0].level not in levels:
        return usual_level(game)
    level = latest[0].level
    run = list(takewhile(lambda outcome: outcome.level == level, latest))
    index = levels.index(level)
    if len(list(takewhile(lambda outcome: outcome.won, run))) >= (1 if level == "random" else WINS_TO_RISE):
        return levels[min(index + 1, len(levels) - 1)]
    if len(list(takewhile(lambda outcome: outcome.lost, run))) >= LOSSES_TO_FALL:
        return levels[max(index - 1, 0)]
    return level


def _latest_outcomes(user: User, game: str) -> list[Outcome]:
    """Newest first. A shared deal says little, since it is short and its player did not choose its bots."""
    recent = user.seats.filter(ended_at__isnull=False).order_by("-ended_at", "-pk")
    others = Seat.objects.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
    seats = recent.filter(
        ~Exists(others.filter(bot="")),
        pk__in=recent.values("pk")[:MATCHES_READ],
        place__isnull=False,
        match__game=game,
        match__shared_deal=False,
    ).annotate(level=Subquery(others.values("bot")[:1]))
    return [
        Outcome(level, won=place == 1 < max(places), lost=place == max(places) > 1)
        for level, place, places in seats.values_list("level", "place", "match__result__places")[
            :LOSSES_TO_FALL
        ]
    ]
