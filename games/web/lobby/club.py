"""The club's news: the next event, the latest results and the top of the ladders."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from django.db.models import Prefetch

from accounts.models import User
from common.cache import for_seconds
from games.matches.models import Match, Seat
from games.ratings.models import Rating
from games.rules.catalog import GAMES
from games.rules.result import Reason
from games.web.lobby.upcoming import Event, next_event, own_events

SECONDS_REMEMBERED = 15
RESULTS = 5
RESULTS_READ = 20
LEADERS = 3


class Player(NamedTuple):
    #: None for one of the site's bots, whose `name` is its level.
    user_id: int | None
    username: str
    display_name: str = ""
    is_bot: bool = False
    is_deleted: bool = False
    can_be_challenged: bool = False

    @classmethod
    def of(cls, user: User) -> "Player":
        is_member = user.is_active and not (user.is_guest or user.is_sample)
        return cls(user.pk, user.username, user.display_name, user.is_bot, user.is_deleted, is_member)

    @property
    def name(self) -> str:
        return self.display_name or self.username


class Result(NamedTuple):
    match_id: str
    game: str
    finished_at: datetime
    winners: tuple[Player, ...]
    losers: tuple[Player, ...]
    #: Of two sides that played to the end, the winner's first.
    scores: tuple[int, ...]

    @property
    def players(self) -> tuple[Player, ...]:
        return self.winners + self.losers


class Podium(NamedTuple):
    ladder: str
    label: str
    ratings: tuple[tuple[Player, int], ...]


@dataclass(frozen=True, slots=True)
class News:
    event: Event | None
    own_events: dict[int, Event]
    #: Those between people come before those against bots, and the latest first.
    results: tuple[Result, ...]
    podiums: tuple[Podium, ...]

    def event_for(self, user_id: int | None) -> Event | None:
        return min(filter(None, (self.event, self.own_events.get(user_id or 0))), default=None)

    def results_without(self, user_ids: Set[int]) -> tuple[Result, ...]:
        seen = (
            each for each in self.results if not any(player.user_id in user_ids for player in each.players)
        )
        return tuple(sorted(islice(seen, RESULTS), key=lambda each: each.finished_at, reverse=True))


@for_seconds(SECONDS_REMEMBERED)
def latest_news() -> News:
    return News(next_event(), own_events(), _results(), tuple(_podiums()))


def _results() -> tuple[Result, ...]:
    # Asking for the status itself would have SQLite sort every finished match.
    ended = Match.objects.filter(finished_at__isnull=False, private=False).exclude(
        status=Match.Status.ABORTED
    )
    seats = Prefetch("seats", Seat.objects.select_related("user"))
    latest = ended.order_by("-finished_at").only("game", "result", "finished_at").prefetch_related(seats)
    decided = [result for result in map(_result, latest[:RESULTS_READ]) if result.winners and result.losers]
    return tuple(sorted(decided, key=lambda result: sum(bool(each.user_id) for each in result.players) < 2))


def _result(match: Match) -> Result:
    assert match.result
    assert match.finished_at
    players = [
        (seat.place == 1, Player.of(seat.user) if seat.user else Player(None, seat.bot))
        for seat in match.seats.all()
    ]
    scores = match.result["scores"] if match.result["reason"] == Reason.TARGET else ()
    return Result(
        match.pk,
        match.game,
        match.finished_at,
        winners=tuple(player for won, player in players if won),
        losers=tuple(player for won, player in players if not won),
        scores=tuple(sorted(scores, reverse=True)) if len(scores) == 2 else (),
    )


def _podiums() -> Iterator[Podium]:
    """Of each game's first ladder that has anybody on it."""
    listed = Rating.objects.established().filter(user__is_active=True).select_related("user")
    for game in GAMES.values():
        for ladder, label in game.ladders.items():
            if top := listed.filter(ladder=ladder).order_by("-mu", "pk")[:LEADERS]:
                yield Podium(ladder, label, tuple((Player.of(each.user), each.shown) for each in top))
                break
