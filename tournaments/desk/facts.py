"""What each act at the desk rests on, among the things that its page shows."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.desk.reports import Version, bears_out, versions_of
from tournaments.engine.results import Outcome
from tournaments.models import Entrant, Round, Table, Tournament
from tournaments.reading.board import Board
from tournaments.reading.tables import in_words, stored_outcome
from tournaments.seen import Facts


def of_stage(tournament: Tournament) -> Facts:
    words = _("The tournament's state is now “%(status)s”.") % {"status": tournament.get_status_display()}
    return {("status", str(tournament.status)): words}


def of_start(board: Board) -> Facts:
    facts = of_stage(board.tournament) | _of_size(len(board.field))
    if board.tournament.check_in_minutes:
        present = sum(entrant.checked_in for entrant in board.field)
        facts["present", present] = _("Checked in: %(count)s.") % {"count": present}
    return facts


def of_draw(board: Board) -> Facts:
    """All that decides who meets next, or that nobody does."""
    event = board.event
    facts = of_stage(board.tournament) | _of_rounds(len(event.rounds))
    facts[event.plan] = _("The rounds to be played have changed.")
    for entrant in board.field:
        if entrant.last_round is not None:
            facts[entrant.pk, entrant.status] = f"{entrant}: {entrant.status_label}."
    facts |= _of_size(sum(entrant.last_round is None for entrant in event.entrants))
    for each in event.rounds:
        complete = all(table.places for table in each.tables)
        words = (
            _("A result of round %(round)s has changed.") if complete else _("Round %(round)s lacks results.")
        )
        facts[each] = words % {"round": each.number}
    return facts


def _of_rounds(count: int) -> Facts:
    words = _("The latest round drawn is now round %(round)s.") if count else _("No round is drawn.")
    return {("rounds", count): words % {"round": count}}


def _of_size(count: int) -> Facts:
    words = ngettext("There is now %(count)s entrant.", "There are now %(count)s entrants.", count)
    return {("entrants", count): words % {"count": count}}


def of_table(table: Table, *, giving: Outcome | None = None) -> Facts:
    """Who sits there, its result, and any report that waits and that `giving` a result would overrule."""
    places, outcome = table.places.all(), stored_outcome(table)
    seated = tuple(place.entrant_id for place in places)
    about = {"table": table.number, "names": " · ".join(str(place.entrant) for place in places)}
    in_a_league = table.round.tournament.over_weeks
    facts: Facts = {(table.pk, seated): _("Table %(table)s is now %(names)s.") % about}
    if outcome:
        about["result"] = in_words(table, outcome)
        words = (
            _("This match now has a result: %(result)s.")
            if in_a_league
            else _("Table %(table)s now has a result: %(result)s.")
        )
        return facts | {(table.pk, outcome): words % about}
    facts[table.pk, None] = no_result(table)
    if in_a_league:
        facts[table.pk, table.deadline] = _("Its deadline is now %(when)s.") % {"when": _when(table.deadline)}
        if table.match_id:
            facts[table.pk, table.match_id] = _("It is being played online now.")
    for place in places:
        if place.absent:
            facts[table.pk, place.entrant_id] = _("%(name)s is out of the tournament.") % {
                "name": place.entrant
            }
    waiting = [each for each in versions_of(table) if not (giving and bears_out(each.outcome, giving))]
    return facts | of_reports(waiting)


def no_result(table: Table) -> str:
    if table.round.tournament.over_weeks:
        return _("This match has no result now.")
    return _("Table %(table)s has no result now.") % {"table": table.number}


def of_matchday(matchday: Round) -> Facts:
    words = _("This matchday now starts on %(when)s.") % {"when": _when(matchday.starts_at)}
    return {(matchday.pk, matchday.starts_at): words}


def _when(moment: datetime | None) -> str:
    return date_format(timezone.localtime(moment), "DATETIME_FORMAT")


def of_reports(versions: Iterable[Version]) -> Facts:
    """Not how many phones sent each, since one more that agrees changes nothing."""
    words = _("A report has come in: %(result)s.")
    return {each.id: words % {"result": each.words} for each in versions}


def of_clearing(table: Table) -> Facts:
    tournament = table.round.tournament
    return of_table(table) | of_stage(tournament) | _of_rounds(tournament.rounds.count())


def of_removal(entrant: Entrant, table: Table | None) -> Facts:
    """`table` is where they have a match to finish."""
    facts = of_stage(entrant.tournament)
    facts[entrant.pk, entrant.status] = f"{entrant}: {entrant.get_status_display()}."
    if table is None:
        return facts | {None: _("%(name)s has no match under way now.") % {"name": entrant}}
    return facts | of_table(table)
