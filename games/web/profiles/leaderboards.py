"""Who stands where on each ladder."""

import re
from dataclasses import dataclass

from django.db.models import Func, QuerySet
from django.http import Http404
from django.utils.translation import gettext

from accounts.models import User
from games.ratings.models import Rating
from games.ratings.policy import MATCHES_AGAINST_PEOPLE, MATCHES_TO_ESTABLISH
from games.rules.catalog import GAMES
from games.rules.game import Game

LEADERS = 100


@dataclass(frozen=True, slots=True)
class Leaderboard:
    name: str
    game: Game

    @property
    def label(self) -> str:
        return gettext(self.game.ladders[self.name])


LADDERS = {name: Leaderboard(name, game) for game in GAMES.values() for name in game.ladders}


def ladder_named(name: str) -> Leaderboard:
    if name not in LADDERS:
        raise Http404
    return LADDERS[name]


def page_numbered(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", text):
        raise Http404
    return int(text)


def leaders(ladder: Leaderboard, page: int) -> tuple[list[tuple[int, Rating]], bool]:
    """A page of ratings with their places, and whether more follow. Only exactly equal ratings share one."""
    start = (page - 1) * LEADERS
    in_order = _listed(ladder.name).order_by("-mu", "pk")
    # The page may begin in the middle of a tie. SQL's RANK() would say so too, but reads the whole ladder.
    better = _listed(ladder.name).filter(mu__gt=in_order.values("mu")[start : start + 1])
    rows = in_order.select_related("user").annotate(ahead=better.values(count=Func("pk", function="COUNT")))
    # One more than a page tells whether there is another.
    found = list(rows[start : start + LEADERS + 1])
    if start and not found:
        raise Http404
    places = {first.mu: first.ahead + 1 for first in found[:1]}
    numbered = enumerate(found[:LEADERS], start=start + 1)
    return [(places.setdefault(each.mu, number), each) for number, each in numbered], len(found) > LEADERS


def place_of(user: User, rating: Rating | None) -> int | None:
    """None for someone who is not on the leaderboard."""
    if rating is None or rating.provisional or not user.is_active:
        return None
    return _listed(rating.ladder).filter(mu__gt=rating.mu).count() + 1


def still_needed(rating: Rating | None) -> dict[str, int]:
    """The ranked matches left until a rating is established, and how many of them must be against people."""
    rating = rating or Rating()
    against_people = max(0, MATCHES_AGAINST_PEOPLE - rating.against_people)
    matches = max(against_people, MATCHES_TO_ESTABLISH - rating.matches)
    return {"matches": matches, "against_people": against_people}


def _listed(ladder: str) -> QuerySet[Rating]:
    return Rating.objects.established().filter(ladder=ladder, user__is_active=True)
