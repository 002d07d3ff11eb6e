"""An event in a few words. Many read them far from the page, so times are in the event's own zone."""

from datetime import datetime, timedelta

from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.timezone import localtime, now
from django.utils.translation import gettext, pgettext

from games.matches.output.describe import game_title
from tournaments.models import Tournament

YEAR_GOES_UNSAID = timedelta(days=180)


def kind_of(tournament: Tournament) -> str:
    parts = [game_title(tournament.game)]
    if tournament.over_weeks:
        parts.append(gettext("League"))
    else:
        parts.append(gettext("Online") if tournament.online else gettext("In person"))
    if tournament.entrant_size > 1:
        parts.append(pgettext("kind of event", "In pairs"))
    return " · ".join(parts)


def start_of(tournament: Tournament) -> str:
    start = localtime(tournament.starts_at, tournament.zone)
    day = _day(start)
    if tournament.over_weeks:
        return gettext("From %(day)s") % {"day": day}
    return f"{capfirst(day)}, {start:%H:%M}"


def day_of(tournament: Tournament, moment: datetime, *, with_time: bool = False) -> str:
    local = localtime(moment, tournament.zone)
    return f"{_day(local)}, {local:%H:%M}" if with_time else _day(local)


def _day(local: datetime) -> str:
    if abs(local - now()) < YEAR_GOES_UNSAID:
        return date_format(local, pgettext("date format, with no year", "l j F"))
    return date_format(local, pgettext("date format, with the weekday", "l j F Y"))
