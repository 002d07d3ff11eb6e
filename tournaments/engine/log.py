"""What the organisers and the site did to a tournament, for everyone to read."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.types import Json
from tournaments.models import LogEntry, Tournament

#: Each act's sentence, which is filled in with its details. Whoever acted is shown beside it.
SENTENCES = {
    "undone": _("Undone: %(act)s"),
    "published": _("The tournament was published."),
    "edited": _("The tournament's details were changed."),
    "rescheduled": _("The tournament's details were changed, its start among them."),
    "recurrence_stopped": _("The tournament no longer repeats."),
    "added": _("%(entrant)s was added to the list."),
    "added_many": _("%(count)s entrants were added to the list."),
    "removed": _("%(name)s was removed from the list."),
    "checked_in": _("%(entrant)s was marked as present."),
    "checked_out": _("%(entrant)s is no longer marked as present."),
    "seeded": _("%(entrant)s was made seed %(seed)s."),
    "unseeded": _("%(entrant)s is no longer a seed."),
    "substituted": _("%(substitute)s came in for %(name)s."),
    "renamed": _("%(name)s is now called %(new_name)s."),
    "claimed": _("%(name)s now plays with the account %(new_name)s."),
    "started": _("The tournament started with %(count)s entrants."),
    "not_checked_in": _("%(entrant)s did not check in, and was left out."),
    "too_few": _("The tournament was cancelled: it had too few entrants for its format (%(count)s)."),
    "drawn": _("Round %(round)s was drawn."),
    "round_moved": _("Matchday %(round)s was moved to %(when)s."),
    "calendar_moved": _("Matchday %(round)s was moved to %(when)s, and the later ones with it."),
    "postponed": _("%(stage)s: %(entrant)s and %(other)s have until %(when)s to play."),
    "finished": _("The tournament ended."),
    "cut_short": _("The tournament was finished early, on its standings."),
    "rounds_set": _("The number of rounds was changed from %(was)s to %(rounds)s."),
    "swapped": _("Round %(round)s: %(entrant)s and %(other)s changed places."),
    "reseated": _("Round 1 was changed to take in a late entry."),
    "calendar_redrawn": _("The calendar was changed to take in a late entry."),
    "paused": _("The tournament was paused."),
    "resumed": _("The tournament was resumed."),
    "cancelled": _("The tournament was cancelled."),
    "disqualified": _("%(entrant)s was disqualified."),
    "withdrew": _("%(entrant)s withdrew."),
    "came_back": _("%(entrant)s is back, and will be drawn again."),
    "entered": _("Round %(round)s, table %(table)s: %(after)s."),
    "time_agreed": _("%(stage)s: %(entrant)s and %(other)s agreed on a time."),
    "confirmed": _("%(stage)s: %(after)s. %(entrant)s reported it, and %(other)s confirmed it."),
    "stood": _("%(stage)s: %(after)s. %(entrant)s reported it, and nobody objected in time."),
    "cleared": _("Round %(round)s, table %(table)s: the result “%(before)s” was cleared."),
    "undrawn": _("The draw of round %(round)s was taken back."),
    "decided": _("Round %(round)s, table %(table)s: the result was set by hand to “%(after)s”."),
    "corrected": _(
        "Round %(round)s, table %(table)s: the result was corrected from “%(before)s” to “%(after)s”."
    ),
    "redrawn": _("Round %(round)s, table %(table)s: the pairing was undone by a correction."),
    "annulled": _("Round %(round)s, table %(table)s: the match was annulled by a correction."),
    "appointed": _("%(user)s became a co-organiser."),
    "dismissed": _("%(user)s stopped being a co-organiser."),
    "reopened": _("The tournament was reopened, because a correction left matches to play."),
}
#: In their place, since a league's tables go by no number, and only its play-off is drawn after the start.
LEAGUE_SENTENCES = {
    "entered": _("%(stage)s: %(after)s."),
    "cleared": _("%(stage)s: the result “%(before)s” was cleared."),
    "decided": _("%(stage)s: the result was set by hand to “%(after)s”."),
    "corrected": _("%(stage)s: the result was corrected from “%(before)s” to “%(after)s”."),
    "drawn": _("The next matches of the play-off were drawn."),
}


def record(tournament: Tournament, actor: User | None, act: str, **details: object) -> LogEntry:
    """Give `entrant` and `user` as ids, so that the log keeps no name that its owner may later delete."""
    return LogEntry.objects.create(tournament=tournament, actor=actor, act=act, details=details)


def wording(entry: LogEntry, entrants: Mapping[int, object] | None = None) -> str:
    """The entry as plain text, in the reader's language. Given the `entrants`, it asks for none of them."""
    details = dict(entry.details)
    if entry.undoes:
        entry.undoes.tournament = entry.tournament  # which saves a query
        details["act"] = wording(entry.undoes, entrants)
    for key in details.keys() & {"name", "new_name", "substitute"}:
        details[key] = _unless_barred(details[key], entry.tournament)
    for key in ("entrant", "other"):
        if isinstance(details.get(key), int):
            details[key] = _names(entry, [details[key]], entrants)[0]
    if isinstance(details.get("user"), int):
        details["user"] = User.objects.filter(pk=details["user"]).first() or gettext("Deleted player")
    if "table" in details:
        table = details.get("after") or details.get("before") or details
        details["stage"] = league_stage(details["round"], table.get("slot", ""))
    if "when" in details:
        when = timezone.localtime(datetime.fromisoformat(details["when"]))
        details["when"] = date_format(when, "SHORT_DATETIME_FORMAT")
    for key in ("before", "after"):
        if isinstance(details.get(key), dict):
            details[key] = result_in_words(details[key], _names(entry, details[key]["entrants"], entrants))
    in_a_league = entry.act in LEAGUE_SENTENCES and entry.tournament.over_weeks
    return str((LEAGUE_SENTENCES if in_a_league else SENTENCES)[entry.act] % details)


def _unless_barred(name: str, tournament: Tournament) -> str:
    """A pair's may be its players' names, joined."""
    if tournament.hidden or tournament.bars(name):
        return gettext("(name hidden)")
    parts = name.split(" / ")
    return " / ".join(gettext("(name hidden)") if tournament.bars(each) else each for each in parts)


def league_stage(round_number: int, slot: str) -> str:
    """When a league's table is played. Only those of the play-off have a slot."""
    return gettext("Play-off") if slot else gettext("Matchday %(number)s") % {"number": round_number}


def _names(entry: LogEntry, ids: Sequence[int], found: Mapping[int, object] | None) -> list[str]:
    if found is None:
        found = entry.tournament.entrants.prefetch_related("members__user").in_bulk(ids)
    return [str(found.get(each, gettext("A former entrant"))) for each in ids]


def result_in_words(table: Json, names: Sequence[str]) -> str:
    """Such as "Ana beat Luis (21-9)", or "#1 Ana (3), #2 Luis (1), #3 Zoe (0)"."""
    places, scores = table["places"], table["scores"]
    sides = sorted(range(len(names)), key=places.__getitem__)
    if len(sides) == 2 and not table["absent"]:
        first, second = sides
        level = places[first] == places[second]
        words = gettext("%(first)s tied with %(second)s") if level else gettext("%(first)s beat %(second)s")
        words %= {"first": names[first], "second": names[second]}
        return f"{words} ({scores[first]}\N{EN DASH}{scores[second]})" if scores else words

    def placing(side: int) -> str:
        if table["entrants"][side] in table["absent"]:
            return gettext("%(name)s did not come") % {"name": names[side]}
        words = gettext("#%(place)s") % {"place": places[side]} + f" {names[side]}"
        return f"{words} ({scores[side]})" if scores else words

    return ", ".join(map(placing, sides))
