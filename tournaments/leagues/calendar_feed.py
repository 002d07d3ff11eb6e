"""An entrant's matches as a calendar to subscribe to. It says what the public pages do, and needs no key."""

from datetime import UTC

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from icalendar import Event

from common.links import link_to_share
from tournaments.entry.calendar_file import CONTENT_TYPE, LENGTH, file_of
from tournaments.leagues.wording import moment, title_of
from tournaments.models import Tournament
from tournaments.permissions import visible_or_404
from tournaments.reading.board import Board, Meeting
from tournaments.reading.latest import board_of


def address_for(request: HttpRequest, tournament_id: str, entrant_id: int) -> str:
    """It names a language, because calendar programs ask for none."""
    path = reverse("tournaments:entrant_calendar", args=[tournament_id, entrant_id])
    return link_to_share(request, f"{path}?language={translation.get_language()[:2]}")


@require_safe
@never_cache
def entrant_calendar(request: HttpRequest, tournament_id: str, entrant_id: int) -> HttpResponse:
    board = board_of(league := visible_or_404(request, tournament_id))
    if not league.over_weeks or entrant_id not in board.entrants:
        raise Http404
    asked = request.GET.get("language", "")
    language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
    with translation.override(language), timezone.override(league.zone):
        meetings = board.meetings_of(entrant_id)
        events = [_event(request, board, each, entrant_id) for each in meetings if _is_kept(board, each)]
        return HttpResponse(file_of(events, name=league.name), CONTENT_TYPE)


def _is_kept(board: Board, meeting: Meeting) -> bool:
    """Nobody need keep a date for a match that is settled, or will never be played."""
    if not meeting.decided:
        return board.tournament.status not in (Tournament.Status.FINISHED, Tournament.Status.CANCELLED)
    planned = meeting.agreed_at or meeting.postponed_to or board.dates_of(meeting.round).starts_at
    return bool(planned and planned <= timezone.now()) and not any(side.absent for side in meeting.sides)


def _event(request: HttpRequest, board: Board, meeting: Meeting, entrant_id: int) -> Event:
    league, deadline = board.tournament, board.deadline_of(meeting)
    url = link_to_share(request, reverse("tournaments:round", args=[league.pk, meeting.round]))
    summary = " \N{EN DASH} ".join(str(side.entrant) for side in meeting.sides)
    lines = [f"{league.name} · {title_of(board, meeting)}"]
    event = Event()
    if meeting.postponed_to and not meeting.agreed_at:
        summary = _("Last day for %(match)s") % {"match": summary}
        event.add("dtstart", timezone.localdate(meeting.postponed_to))
    else:
        start = meeting.agreed_at or board.dates_of(meeting.round).starts_at or league.starts_at
        event.add("dtstart", start.astimezone(UTC))
        event.add("dtend", start.astimezone(UTC) + LENGTH)
    if deadline and not meeting.decided:
        lines.append(_("Play by %(when)s") % {"when": moment(deadline)})
    event.add("uid", f"{league.pk}-{entrant_id}-{meeting.round}@tapete")
    event.add("sequence", league.revision)
    event.add("dtstamp", timezone.now())
    event.add("summary", summary)
    event.add("description", "\n".join([*lines, url]))
    event.add("url", url)
    event.add("status", "CONFIRMED" if meeting.agreed_at or meeting.decided else "TENTATIVE")
    if league.venue:
        event.add("location", league.venue)
    return event
