"""A past match as one of its players sees it in a list."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.matches.models import Match, Seat
from games.matches.output.describe import describe, seat_name
from games.matches.output.rulings import Ruling, rulings_on
from games.ratings.models import RatingChange


@dataclass(frozen=True, slots=True)
class Entry:
    seat: Seat
    rating: RatingChange | None
    ruling: Ruling | None

    @property
    def match(self) -> Match:
        return self.seat.match

    @property
    def description(self) -> str:
        return describe(self.match)

    @property
    def partners(self) -> list[str]:
        return [
            seat_name(seat) for seat in self.match.seats.all() if seat != self.seat and self._is_ours(seat)
        ]

    @property
    def opponents(self) -> list[str]:
        return [seat_name(seat) for seat in self.match.seats.all() if not self._is_ours(seat)]

    @property
    def scores(self) -> list[int]:
        """The player's own side first, then the others in the order of `opponents`."""
        assert self.match.result
        scores = list(self.match.result["scores"])
        return [scores.pop(self.match.side_of(self.seat.number)), *scores]

    @property
    def won(self) -> bool:
        return self.seat.place == 1 and not self.seat.left

    @property
    def has_sample_players(self) -> bool:
        return any(seat.user and seat.user.is_sample for seat in self.match.seats.all())

    @property
    def void(self) -> bool:
        return self.rating is not None and self.rating.result.void

    @property
    def outcome(self) -> str:
        if self.seat.place is None:
            return (self.ruling and self.ruling.headline) or gettext("Called off")
        if self.void:
            return gettext("Voided")
        if self.seat.left:
            return gettext("Walked out")
        if self.won:
            return gettext("Victory")
        if len(self.match.sides) == 2:
            return gettext("Defeat")
        return gettext("Place %(place)s of %(sides)s") % {"place": self.seat.place, "sides": len(self.scores)}

    def _is_ours(self, seat: Seat) -> bool:
        return seat.side == self.seat.side


def past_seats(user: User) -> QuerySet[Seat]:
    return (
        user.seats.filter(ended_at__isnull=False)
        .select_related("match")
        .defer("match__state")
        .prefetch_related(Prefetch("match__seats", Seat.objects.select_related("user")))
    )


def entries(seats: Sequence[Seat]) -> list[Entry]:
    changes = RatingChange.objects.filter(result__key__in=[seat.match_id for seat in seats])
    by_seat = {(change.result.key, change.seat): change for change in changes.select_related("result")}
    rulings = rulings_on(seat.match for seat in seats)
    return [
        Entry(seat, by_seat.get((seat.match_id, seat.number)), rulings.get(seat.match_id)) for seat in seats
    ]
