"""Who stands where on each ladder."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext

from accounts.models import User
from games.ratings.models import Rating
from games.ratings.policy import MATCHES_AGAINST_PEOPLE, MATCHES_TO_ESTABLISH
from games.rules.catalog import GAMES
from games.rules.game import Game

LEADERS = 100


@dataclass(frozen=True, slots=True)
class Ladder:
    name: str
    game: Game

    @property
    def label(self) -> str:
        return gettext(self.game.ladders[self.name])


LADDERS = {name: Ladder(name, game) for game in GAMES.values() for name in game.ladders}


def ladder_named(name: str) -> Ladder:
    if name not in LADDERS:
        raise Http404
    return LADDERS[name]


def leaders(ladder: Ladder) -> list[tuple[int, Rating]]:
    """The best, each with a place. Only exactly equal ratings share one."""
    best = _listed(ladder.name).select_related("user").order_by("-mu", "pk")[:LEADERS]
    places: dict[float, int] = {}
    return [(places.setdefault(rating.mu, number), rating) for number, rating in enumerate(best, start=1)]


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
