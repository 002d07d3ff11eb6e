"""What the lobby lists: the games, the tables, and one's own ratings."""

import hashlib
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from accounts.moderation.blocks import kept_apart, wary_of
from common.refusals import why_refused
from games.matches.models import Match, MatchTarget, Seat
from games.matches.output.describe import describe_options, game_title
from games.matches.setup.entitlement import check_may_play_ranked
from games.ratings.models import Rating
from games.rules.catalog import GAMES

MAX_OPEN_TABLES = 50
MAX_TABLES_TO_WATCH = 8


@dataclass(frozen=True, slots=True)
class GameListing:
    name: str
    title: str
    can_be_ranked: bool

    @property
    def templates(self) -> list[str]:
        """A game may bring its own picture and a line about itself."""
        return [f"games/{self.name}/lobby.html", "lobby/game.html"]


@dataclass(frozen=True, slots=True)
class TableListing:
    match: Match
    title: str
    terms: str
    people: list[str]
    bots: int
    chairs: list[bool]  # whether each one is taken

    @property
    def seats_taken(self) -> int:
        return sum(self.chairs)


@dataclass(frozen=True, slots=True)
class Tables:
    """The part of the lobby that changes while one looks at it."""

    mine: list[TableListing]
    open: list[TableListing]
    to_watch: list[TableListing]

    @property
    def fingerprint(self) -> str:
        """It changes when what is shown does, and not with every move at a table."""
        shown = [
            [(table, table.match.status) for table in part] for part in (self.mine, self.open, self.to_watch)
        ]
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def games_on_offer() -> list[GameListing]:
    offered = set(MatchTarget.objects.filter(enabled=True).values_list("game", "ranked"))
    return [
        GameListing(name, game_title(name), can_be_ranked=(name, True) in offered)
        for name in GAMES
        if offered & {(name, True), (name, False)}
    ]


def tables_for(viewer: User | None) -> Tables:
    public = Match.objects.filter(private=False)
    if viewer:
        public = public.exclude(seats__user__in={viewer.pk, *kept_apart(viewer.pk)})
    playing = public.filter(status=Match.Status.PLAYING).order_by("-ranked", "-created_at")
    return Tables(
        mine=_listed(_matches_in_progress(viewer), viewer) if viewer else [],
        # A new table comes last, so that it doesn't push another from under a finger.
        open=_with_a_seat_for(viewer, public)[::-1],
        to_watch=_listed(playing[:MAX_TABLES_TO_WATCH], viewer),
    )


def _with_a_seat_for(viewer: User | None, public: QuerySet[Match]) -> list[TableListing]:
    wary = Seat.objects.filter(match=OuterRef("pk"), user__in=wary_of(viewer).values("blocker"))
    waiting = public.filter(~Exists(wary), status=Match.Status.OPEN, rematch_of=None)
    tables = _listed(waiting.order_by("-created_at")[:MAX_OPEN_TABLES], viewer)
    if viewer and any(table.match.ranked for table in tables) and why_not_ranked(viewer):
        return [table for table in tables if not table.match.ranked]
    return tables


def why_not_ranked(user: User) -> str:
    return why_refused(check_may_play_ranked, user)


def ratings_of(user: User) -> list[tuple[str, Rating]]:
    ratings = {rating.ladder: rating for rating in user.ratings.all()}
    return [
        (gettext(label), ratings[ladder])
        for game in GAMES.values()
        for ladder, label in game.ladders.items()
        if ladder in ratings
    ]


def _matches_in_progress(user: User) -> QuerySet[Match]:
    """Someone who timed out can still take the seat back, but not someone who resigned."""
    seats = user.seats.filter(match__status__in=Match.LIVE).exclude(left=Seat.Left.RESIGNED)
    return Match.objects.filter(seats__in=seats).order_by("-created_at")


def _listed(matches: QuerySet[Match], viewer: User | None) -> list[TableListing]:
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    return [
        TableListing(
            match=match,
            title=game_title(match.game),
            terms=describe_options(match.game, match.options),
            people=[seat.user.marked_name for seat in match.seats.all() if seat.user and seat.user != viewer],
            bots=sum(bool(seat.bot) for seat in match.seats.all()),
            chairs=[number < len(match.seats.all()) for number in range(match.options["seats"])],
        )
        for match in matches.defer("state", "seed").prefetch_related(seats)
    ]
