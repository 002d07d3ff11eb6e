"""A tournament's start as an iCalendar file (RFC 5545)."""

from collections.abc import Iterable
from datetime import UTC, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event, vText

from tournaments.models import Tournament

CONTENT_TYPE = "text/calendar; charset=utf-8"
#: Nobody knows how long it will last, but an event with no length is hard to see in a calendar.
LENGTH = timedelta(hours=2)
NOTICE_MINUTES = 10


def calendar_of(tournament: Tournament, *, url: str) -> bytes:
    """Times are in UTC, which every calendar shows in its owner's zone."""
    start = tournament.starts_at.astimezone(UTC)
    event = Event()
    event.add("uid", f"{tournament.pk}@tapete")
    event.add("sequence", tournament.revision)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start)
    event.add("dtend", start + LENGTH)
    event.add("summary", tournament.name)
    event.add("description", "\n\n".join([*_particulars(tournament), url]))
    if tournament.venue:
        event.add("location", tournament.venue)
    event.add("url", url)
    event.add("status", "CANCELLED" if tournament.status == Tournament.Status.CANCELLED else "CONFIRMED")
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", tournament.name)
    alarm.add("trigger", -timedelta(minutes=tournament.check_in_minutes or NOTICE_MINUTES))
    event.add_component(alarm)
    return file_of([event])


def file_of(events: Iterable[Event], *, name: str = "") -> bytes:
    """One with a `name` is for subscribing to."""
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Tapete//Tournaments//EN")
    if name:
        calendar.add("x-wr-calname", vText(name))  # The library escapes only the properties that it knows.
        calendar.add("x-published-ttl", "PT1H")
    for event in events:
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _particulars(tournament: Tournament) -> list[str]:
    labelled = {_("Entry fee"): tournament.fee, _("Prizes"): tournament.prizes}
    lines = [f"{label}: {text}" for label, text in labelled.items() if text]
    return [tournament.description, *lines] if tournament.description else lines
