"""Rates made-up results, and reads back everything that follows from them."""

from uuid import uuid4

from games.ratings.models import Rating, RatingChange
from games.ratings.update_ratings import Player, Side, rate


def play(*order, ladder="escoba-2", left=(), at=None):
    """Users and bots' levels, best first, with a tuple for partners. Gives each seat's change."""
    seats = iter(range(9))

    def player(who):
        if isinstance(who, str):
            return Player(seat=next(seats), user_id=None, bot=who)
        return Player(seat=next(seats), user_id=who.pk, left=who in left)

    sides = [
        Side(players=tuple(map(player, side if isinstance(side, tuple) else [side])), place=place)
        for place, side in enumerate(order, 1)
    ]
    rate(key=(key := uuid4().hex), ladder=ladder, sides=sides, at=at)
    return list(RatingChange.objects.filter(result__key=key).order_by("seat"))


def codes(change):
    return [reason["code"] for reason in change.reasons]


def ratings():
    columns = ("user", "ladder", "mu", "sigma", "matches", "against_people")
    return sorted(Rating.objects.values_list(*columns))


def everything():
    return ratings(), list(RatingChange.objects.order_by("pk").values())
