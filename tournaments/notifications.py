"""The words of a tournament's notifications. `tournaments/news/` says who gets them."""

from collections.abc import Iterator
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.notifications.kinds import Facts, kind
from games.matches.output.describe import describe_options, game_title
from tournaments.models.tournament import FORMATS


@kind("tournament_soon", label=gettext_lazy("A tournament starts soon"), can_wait=False, mail=True)
def tournament_soon(facts: Facts) -> str:
    text = (
        _("“%(tournament)s” starts at %(time)s. Check-in opens at %(opens)s, and you need it to play.")
        if facts["check_in"]
        else _("“%(tournament)s” starts at %(time)s.")
    )
    opens = facts["start"] - 60 * facts["check_in"]
    return text % {**facts, "time": _hour(facts["start"]), "opens": _hour(opens)}


@kind("table_ready", label=gettext_lazy("Your tournament table is ready"), can_wait=False)
def table_ready(facts: Facts) -> str:
    if "table" in facts:
        return _("%(tournament)s, round %(round)s: you play at table %(table)s.") % facts
    return _("%(tournament)s, round %(round)s: your table is ready.") % facts


@kind("off_waiting_list", label=gettext_lazy("You come off a waiting list"), mail=True)
def off_waiting_list(facts: Facts) -> str:
    return _("You are off the waiting list, and have a place in “%(tournament)s”.") % facts


@kind("event_changed", label=gettext_lazy("A tournament that you entered changes"), mail=True)
def event_changed(facts: Facts) -> str:
    match facts.get("undone"):
        case "cancellation":
            return _("“%(tournament)s” is no longer cancelled.") % facts
        case "place":
            return _("You are back on the waiting list of “%(tournament)s”.") % facts
    return " ".join([_("“%(tournament)s” has changed.") % facts, *_terms(facts["terms"])])


@kind("event_cancelled", label=gettext_lazy("A tournament that you entered is cancelled"), mail=True)
def event_cancelled(facts: Facts) -> str:
    if facts["too_few"]:
        return _("“%(tournament)s” was cancelled, because it had too few entrants.") % facts
    if facts["reason"]:
        return _("“%(tournament)s” was cancelled: %(reason)s") % facts
    return _("“%(tournament)s” was cancelled.") % facts


def _terms(terms: Facts) -> Iterator[str]:
    if "start" in terms:
        day = date_format(_local(terms["start"]), "MONTH_DAY_FORMAT")
        yield _("It now starts on %(day)s at %(time)s.") % {"day": day, "time": _hour(terms["start"])}
    if "game" in terms:
        game, options = terms["game"]
        yield _("The game is now %(game)s (%(options)s).") % {
            "game": game_title(game),
            "options": describe_options(game, options),
        }
    if "format" in terms:
        yield _("Its format is now: %(format)s.") % {"format": FORMATS[terms["format"]]}
    if "clock" in terms:
        turn, reserve = (f"{seconds}\N{NO-BREAK SPACE}s" for seconds in terms["clock"])
        yield _("You have %(turn)s for each turn, and %(reserve)s in reserve.") % {
            "turn": turn,
            "reserve": reserve,
        }
    if "rated" in terms:
        yield _("Matches count for your rating.") if terms["rated"] else _("Ratings are not at stake.")
    if minutes := terms.get("check_in"):
        yield _("Check-in opens %(minutes)s min before the start.") % {"minutes": minutes}
    elif "check_in" in terms:
        yield _("There is no check-in now.")


def _local(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, timezone.get_current_timezone())


def _hour(timestamp: float) -> str:
    return f"{_local(timestamp):%H:%M}"
