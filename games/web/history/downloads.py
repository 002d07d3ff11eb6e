"""A whole history as a file, written a page at a time."""

import json
from collections.abc import Iterator

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from games.matches.models import Match, Seat
from games.matches.output.describe import describe_terms, game_title
from games.matches.output.records import record_of
from games.web.history import sheets
from games.web.history.entries import Entry, entries
from games.web.history.paging import every_page


def record_lines(seats: QuerySet[Seat]) -> Iterator[str]:
    for page in every_page(seats):
        matches = Match.objects.in_bulk([seat.match_id for seat in page])
        for seat in page:
            yield json.dumps(record_of(matches[seat.match_id]), separators=(",", ":")) + "\n"


def sheet_lines(seats: QuerySet[Seat], *, site_url: str) -> Iterator[str]:
    yield sheets.heading(
        [
            _("Date"),
            _("Game"),
            _("Table"),
            _("Ranked"),
            _("Result"),
            _("Place"),
            _("Score"),
            _("Best opposing score"),
            _("Partner"),
            _("Opponents"),
            _("Rating"),
            _("Rating change"),
            _("Replay"),
            _("Note"),
        ]
    )
    for page in every_page(seats):
        yield sheets.lines(_row(entry, site_url) for entry in entries(page))


def _row(entry: Entry, site_url: str) -> list[sheets.Cell]:
    match, (ours, *theirs) = entry.match, entry.scores
    rating = None if entry.void else entry.rating
    return [
        match.finished_at,
        game_title(match.game),
        describe_terms(match),
        _("Yes") if match.ranked else _("No"),
        entry.outcome,
        entry.seat.place,
        ours,
        max(theirs),
        ", ".join(entry.partners),
        ", ".join(entry.opponents),
        rating.shown_after if rating else None,
        rating.gain if rating else None,
        site_url + reverse("replay:match", args=[match.pk]),
        entry.ruling.text if entry.ruling else "",
    ]


def streamed(parts: Iterator[str], *, filename: str, content_type: str) -> StreamingHttpResponse:
    language, zone = translation.get_language(), timezone.get_current_timezone()

    def next_part() -> str | None:
        # The middleware that chose these has finished by now.
        with translation.override(language), timezone.override(zone):
            return next(parts, None)

    headers = {
        "Content-Disposition": content_disposition_header(True, filename),
        "Cache-Control": "private, no-store",
    }
    return StreamingHttpResponse(iter(next_part, None), content_type=content_type, headers=headers)
