"""What the lobby lists: the games, the tables, and one's own ratings."""

from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.matches.describe import describe_options, game_title
from games.matches.models import Match, MatchTarget, Seat
from games.ratings.models import Rating
from games.rules.catalog import GAMES

MOST_OPEN_TABLES = 50


@dataclass(frozen=True, slots=True)
class GameListing:
    name: str
    title: str
    can_be_ranked: bool

    @property
    def templates(self) -> list[str]:
        """A game may bring its own picture and a line about itself."""
        return [f"lobby/games/{self.name}.html", "lobby/games/any.html"]


@dataclass(frozen=True, slots=True)
class TableListing:
    match: Match
    title: str
    terms: str
    people: list[str]
    seats_taken: int


def games_on_offer() -> list[GameListing]:
    offered = set(MatchTarget.objects.filter(enabled=True).values_list("game", "ranked"))
    return [
        GameListing(name, game_title(name), can_be_ranked=(name, True) in offered)
        for name in GAMES
        if offered & {(name, True), (name, False)}
    ]


def open_tables(viewer: User | None) -> list[TableListing]:
    matches = Match.objects.filter(status=Match.Status.OPEN, private=False)
    if viewer:
        matches = matches.exclude(seats__user=viewer)
    return _listed(matches.order_by("-created_at")[:MOST_OPEN_TABLES], viewer)


def matches_in_progress(user: User) -> list[TableListing]:
    """Someone who timed out can still take the seat back, but not someone who resigned."""
    seats = user.seats.filter(match__status__in=Match.LIVE).exclude(left=Seat.Left.RESIGNED)
    return _listed(Match.objects.filter(seats__in=seats).order_by("-created_at"), user)


def ratings_of(user: User) -> list[tuple[str, Rating]]:
    ratings = {rating.ladder: rating for rating in user.ratings.all()}
    return [
        (gettext(label), ratings[ladder])
        for game in GAMES.values()
        for ladder, label in game.ladders.items()
        if ladder in ratings
    ]


def _listed(matches: QuerySet[Match], viewer: User | None) -> list[TableListing]:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    return [
        TableListing(
            match=match,
            title=game_title(match.game),
            terms=describe_options(match.game, match.options),
            people=[seat.name for seat in match.seats.all() if seat.user and seat.user != viewer],
            seats_taken=len(match.seats.all()),
        )
        for match in matches.defer("state", "seed").prefetch_related(seats)
    ]
