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
    if facts.get("league"):
        return _of_a_table(facts, _("your table is ready."))
    if "table" in facts:
        return _("%(tournament)s, round %(round)s: you play at table %(table)s.") % facts
    return _("%(tournament)s, round %(round)s: your table is ready.") % facts


@kind("off_waiting_list", label=gettext_lazy("You come off a waiting list"), mail=True)
def off_waiting_list(facts: Facts) -> str:
    return _("You are off the waiting list, and have a place in “%(tournament)s”.") % facts


@kind("entered_again", label=gettext_lazy("You are entered in an event that repeats"), mail=True)
def entered_again(facts: Facts) -> str:
    text = _(
        "You are on the list of “%(tournament)s” again, for %(day)s at %(time)s. Withdraw if you can't come."
    )
    return text % _with_its_start(facts)


@kind("event_recurred", label=gettext_lazy("An event of yours repeats, or stops repeating"))
def event_recurred(facts: Facts) -> str:
    match facts.get("ended"):
        case None:
            return _("The next “%(tournament)s” is published, for %(day)s at %(time)s.") % _with_its_start(
                facts
            )
        case "unplayed":
            return _("“%(tournament)s” no longer repeats: nobody played in the last %(count)s.") % facts
        case "may_not_list":
            return (
                _("“%(tournament)s” no longer repeats: public events now need the staff's permission.")
                % facts
            )
        case "too_many":
            return _("“%(tournament)s” no longer repeats: you have too many unfinished tournaments.") % facts
    return _("“%(tournament)s” no longer repeats. Choose “Repeat this event” at its desk to see why.") % facts


def _with_its_start(facts: Facts) -> Facts:
    day = date_format(_local(facts["start"]), "MONTH_DAY_FORMAT")
    return {**facts, "day": day, "time": _hour(facts["start"])}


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


@kind("league_dates", label=gettext_lazy("Your league matches get or change their dates"), mail=True)
def league_dates(facts: Facts) -> str:
    if facts["moved"]:
        text = _("your match has new dates. Play it by %(when)s.")
        more = _("Later matches have moved too.")
    else:
        text = _("you have a match to play by %(when)s.")
        more = _("The rest of your calendar is ready too.")
    return _of_a_table(facts, text % {"when": _moment(facts["deadline"])}, more if facts["more"] else "")


@kind("league_time", label=gettext_lazy("A time for your league match is proposed or agreed"), mail=True)
def league_time(facts: Facts) -> str:
    if at := facts.get("proposed"):
        text = _("your opponent proposes to play on %(when)s.")
    elif at := facts.get("agreed"):
        text = _("your match is agreed for %(when)s.")
    else:
        at, text = facts["declined"], _("your opponent can't play on %(when)s. Propose another time.")
    return _of_a_table(facts, text % {"when": _moment(at)})


@kind("league_offer", label=gettext_lazy("Your league opponent offers to play online"))
def league_offer(facts: Facts) -> str:
    if facts.get("declined"):
        return _of_a_table(facts, _("your opponent turned down your offer to play online."))
    if facts["expires"]:
        text = _("your opponent offers to play live, now. You can accept until %(time)s.")
        return _of_a_table(facts, text % {"time": _hour(facts["expires"])})
    return _of_a_table(facts, _("your opponent offers to play online, by turns."))


@kind("league_report", label=gettext_lazy("A league result is reported or disputed"), mail=True)
def league_report(facts: Facts) -> str:
    if facts.get("disputed"):
        return _of_a_table(facts, _("your opponent disagrees about the result. An organiser will settle it."))
    if not facts["stands"]:
        return _of_a_table(facts, _claim(facts), _("Confirm it, or object."))
    warning = _("It will count unless you object by %(when)s.") % {"when": _moment(facts["stands"])}
    return _of_a_table(facts, _claim(facts), warning)


@kind("league_result", label=gettext_lazy("Your league match gets its result"))
def league_result(facts: Facts) -> str:
    return _of_a_table(facts, _("your match has its result."))


@kind("league_dispute", label=gettext_lazy("A result is disputed in a league that you run"), mail=True)
def league_dispute(facts: Facts) -> str:
    return _of_a_table(facts, _("two sides disagree about their result. Settle it at the desk."))


@kind("league_deadline", label=gettext_lazy("A league match's deadline is near"), mail=True)
def league_deadline(facts: Facts) -> str:
    text = _("your match has no result yet. Play it by %(when)s.")
    return _of_a_table(facts, text % {"when": _moment(facts["at"])})


@kind("league_soon", label=gettext_lazy("The time agreed for a league match is near"), can_wait=False)
def league_soon(facts: Facts) -> str:
    return _of_a_table(facts, _("you agreed to play at %(time)s.") % {"time": _hour(facts["at"])})


def _of_a_table(facts: Facts, news: str, more: str = "") -> str:
    if facts.get("play_off"):
        text = _("%(tournament)s, play-off: %(news)s") % {**facts, "news": news}
    else:
        text = _("%(tournament)s, matchday %(round)s: %(news)s") % {**facts, "news": news}
    return f"{text} {more}".rstrip()


def _claim(facts: Facts) -> str:
    """Its lists give the reader's side first."""
    own, theirs = facts["places"]
    if all(facts["absent"]):
        return _("your opponent reports that neither side came.")
    if facts["absent"][0]:
        return _("your opponent reports that you did not come.")
    if own == theirs:
        text = _("your opponent reports a draw%(score)s.")
    elif own < theirs:
        text = _("your opponent reports that you won%(score)s.")
    else:
        text = _("your opponent reports that you lost%(score)s.")
    return text % {"score": " ({}\N{EN DASH}{})".format(*facts["scores"]) if facts["scores"] else ""}


def _moment(timestamp: float) -> str:
    day = date_format(_local(timestamp), "MONTH_DAY_FORMAT")
    return _("%(day)s at %(time)s") % {"day": day, "time": _hour(timestamp)}


@kind("announcement", label=gettext_lazy("A tournament's organisers post an announcement"), mail=True)
def announcement(facts: Facts) -> str:
    return _("Announcement from “%(tournament)s”: %(text)s") % facts


def _terms(terms: Facts) -> Iterator[str]:
    if "start" in terms:
        day = date_format(_local(terms["start"]), "MONTH_DAY_FORMAT")
        yield _("It now starts on %(day)s at %(time)s.") % {"day": day, "time": _hour(terms["start"])}
    if venue := terms.get("venue"):
        yield _("The venue is now: %(venue)s.") % {"venue": venue.rstrip(".")}
    elif "venue" in terms:
        yield _("It no longer has a venue.")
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
