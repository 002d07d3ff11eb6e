"""Whom a player has met: most often, and last."""

from dataclasses import dataclass

from django.db.models import Prefetch
from django.utils.translation import gettext

from accounts.models import User
from games.bots.levels import LEVELS
from games.matches.models import Seat
from games.web.profiles.leaderboards import LADDERS
from games.web.profiles.models import Appearance, Rivalry

RIVALS = 6
RECENT_MATCHES = 6


@dataclass(frozen=True, slots=True)
class RecentMatch:
    appearance: Appearance

    @property
    def label(self) -> str:
        return LADDERS[self.appearance.ladder].label

    @property
    def opponents(self) -> list[User | str]:
        """Bots by their translated names."""
        match = self.appearance.match
        return [
            seat.user or gettext(LEVELS.get(seat.bot, seat.bot))
            for seat in match.seats.all()
            if match.side_of(seat.number) != self._side
        ]

    @property
    def scores(self) -> list[int]:
        """The player's own side first."""
        assert self.appearance.match.result
        scores = list(self.appearance.match.result["scores"])
        return [scores.pop(self._side), *scores]

    @property
    def _side(self) -> int:
        match = self.appearance.match
        own = next(seat for seat in match.seats.all() if seat.user_id == self.appearance.user_id)
        return match.side_of(own.number)


def recent_public_matches(player: User) -> list[RecentMatch]:
    appearances = (
        Appearance.objects.filter(user=player, private=False)
        .select_related("match")
        .defer("match__state")
        .prefetch_related(Prefetch("match__seats", Seat.objects.select_related("user")))
        .order_by("-finished_at")
    )
    return [RecentMatch(appearance) for appearance in appearances[:RECENT_MATCHES]]


def main_rivals(player: User, *, with_private: bool) -> list[Rivalry]:
    # `__in`, because SQLite can't look a bare boolean up in an index.
    rivalries = Rivalry.objects.filter(user=player, with_private__in=[with_private], matches__gt=0)
    named = rivalries.filter(rival__is_deleted=False).select_related("rival")
    return list(named.order_by("-matches", "rival")[:RIVALS])


def between(viewer: User, player: User) -> Rivalry | None:
    return Rivalry.objects.filter(user=viewer, rival=player, with_private=True, matches__gt=0).first()
