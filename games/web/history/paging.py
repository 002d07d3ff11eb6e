"""Pages of past seats, newest first. Each starts from a seat, not an offset, so a deep one costs no more."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from django.db.models import QuerySet

from games.matches.models import Seat

PAGE_SIZE = 20
_STAMP = "%Y%m%d%H%M%S%f"


@dataclass(frozen=True, slots=True)
class Bookmark:
    """A place in a history. The seat's id orders matches that ended at the same moment."""

    ended_at: datetime
    seat_id: int

    @classmethod
    def at(cls, seat: Seat) -> Self:
        assert seat.ended_at
        return cls(seat.ended_at, seat.pk)

    @classmethod
    def parse(cls, text: str) -> Self:
        """The opposite of `str`. Raises ValueError."""
        if not (found := re.fullmatch(r"(2[0-9]{19})-([0-9]{1,18})", text)):
            raise ValueError(text)
        return cls(datetime.strptime(found[1], _STAMP).replace(tzinfo=UTC), int(found[2]))

    def __str__(self) -> str:
        return f"{self.ended_at.astimezone(UTC):{_STAMP}}-{self.seat_id}"


@dataclass(frozen=True, slots=True)
class Page:
    seats: list[Seat]
    #: Where the pages on either side start, if there are any.
    newer: Bookmark | None
    older: Bookmark | None


def page_before(seats: QuerySet[Seat], mark: Bookmark | None) -> Page:
    """The newest seats that are older than the bookmark."""
    if mark:
        seats = seats.filter(ended_at__lte=mark.ended_at)
        seats = seats.exclude(ended_at=mark.ended_at, pk__gte=mark.seat_id)
    found = list(seats.order_by("-ended_at", "-pk")[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return Page(
        shown,
        newer=Bookmark.at(shown[0]) if mark and shown else mark,
        older=Bookmark.at(shown[-1]) if len(found) > PAGE_SIZE else None,
    )


def page_after(seats: QuerySet[Seat], mark: Bookmark) -> Page:
    """The oldest seats that are newer than the bookmark, or the first page once that is reached."""
    newer = seats.filter(ended_at__gte=mark.ended_at).exclude(ended_at=mark.ended_at, pk__lte=mark.seat_id)
    found = list(newer.order_by("ended_at", "pk")[: PAGE_SIZE + 1])
    if len(found) <= PAGE_SIZE:
        return page_before(seats, None)
    shown = found[:PAGE_SIZE][::-1]
    return Page(shown, newer=Bookmark.at(shown[0]), older=Bookmark.at(shown[-1]))


def every_page(seats: QuerySet[Seat]) -> Iterator[list[Seat]]:
    page = page_before(seats, None)
    yield page.seats
    while page.older:
        page = page_before(seats, page.older)
        yield page.seats
