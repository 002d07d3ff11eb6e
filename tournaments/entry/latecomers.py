"""Entries after the start: which round they join, and what that changes for the others."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from common.refusals import Refusal, why_refused
from tournaments.engine import log, reseating
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import UNDER_WAY
from tournaments.entry import redrawing
from tournaments.formats import catalog, late_entry
from tournaments.formats.knockout.groups import Groups
from tournaments.formats.lines import laid_out
from tournaments.formats.snapshot import Format, Snapshot
from tournaments.models import Entrant, Tournament


def check_open(tournament: Tournament, event: Snapshot) -> None:
    """To an organiser, whatever the tournament's terms say of late entry."""
    if tournament.over_weeks:
        redrawing.check_open(event)
        return
    if late_entry.is_first_round_open(event) or late_entry.is_next_round_open(event):
        return
    reasons = {
        Format.SWISS: _("Entries are closed: the last round is drawn. Add a round to take another."),
        Format.LIVES: _("Entries are closed: the rounds missed would cost every life."),
    }
    raise Refusal("closed", reasons.get(event.plan.format, _("Entries closed with the first result.")))


def is_open_to_all(tournament: Tournament, event: Snapshot) -> bool:
    """Where the terms allow late entry. Nobody takes a Swiss's first bye, and its point, by coming late."""
    if tournament.over_weeks:
        return redrawing.has_a_bye(event) and redrawing.is_untouched(event)
    joins_first = event.plan.format != Format.SWISS and late_entry.is_first_round_open(event)
    return joins_first or late_entry.is_next_round_open(event)


def join(tournament: Tournament, entrants: Sequence[Entrant], by: User | None) -> None:
    """Put them in the field, under the tournament's lock. `by` is the organiser, if one lets them in."""
    before = snapshot_of(tournament)
    after = _joined(tournament, before, [each.pk for each in entrants], by_organiser=by is not None)
    for entrant, joined in zip(entrants, after.entrants[len(before.entrants) :], strict=True):
        entrant.seed, entrant.first_round = joined.seed, joined.first_round
        entrant.status, entrant.checked_in, entrant.entered_at = Entrant.Status.ENTERED, True, timezone.now()
        entrant.save()
    if tournament.over_weeks:
        redrawing.store(tournament, before, after)
        log.record(tournament, by, "calendar_redrawn")
    elif not after.rounds:  # Only now are their clubs known.
        before = snapshot_of(tournament)
        reseating.store(tournament, before, laid_out(before))
    elif after.rounds != before.rounds:
        reseating.store(tournament, before, after)
        log.record(tournament, by, "reseated")


def consequences(tournament: Tournament, names: Sequence[str]) -> list[str]:
    """What an organiser should know before letting these in."""
    if tournament.status not in UNDER_WAY or not names or not (before := snapshot_of(tournament)).rounds:
        return []
    called = {-number: name for number, name in enumerate(names, 1)}
    after = _joined(tournament, before, list(called), by_organiser=True)
    if tournament.over_weeks:
        return _changed_calendar(before, after, names)
    if after.rounds == before.rounds:
        return _cost_of_lives(before, names)
    called |= {each.pk: str(each) for each in tournament.entrants.prefetch_related("members__user")}
    going, coming = reseating.changes(tournament, before, after)
    said = [
        (
            _("Table %(number)s changes to: %(names)s.")
            if any(table.number == number for table in going)
            else _("Table %(number)s is added: %(names)s.")
        )
        % {"number": number, "names": " · ".join(called[each] for each in table.entrants)}
        for number, table in coming.items()
    ]
    gone = (table.number for table in going if table.number not in coming)
    said += [_("Table %(number)s is no longer played.") % {"number": number} for number in gone]
    resting = (each for each in after.rounds[0].byes if each not in before.rounds[0].byes)
    said += [_("%(name)s has a bye in round 1.") % {"name": called[each]} for each in resting]
    if before.plan.format == Format.GROUPS_KNOCKOUT:
        said += _changed_groups(before, after, called)
    if (rounds := catalog.rounds_expected(after)) != (was := catalog.rounds_expected(before)):
        said.append(
            _("The number of rounds goes from %(was)s to %(rounds)s.") % {"was": was, "rounds": rounds}
        )
    if going and not tournament.online:
        said.append(_("The old slips of the tables that change no longer count."))
    return said


def _joined(tournament: Tournament, event: Snapshot, newcomers: list[int], *, by_organiser: bool) -> Snapshot:
    if tournament.over_weeks:
        return redrawing.with_newcomers(tournament, event, newcomers)
    check_open(tournament, event)
    if late_entry.is_first_round_open(event) and (by_organiser or event.plan.format != Format.SWISS):
        after = late_entry.into_first_round(event, newcomers)
        going = reseating.changes(tournament, event, after)[0]
        if (
            not by_organiser
            and event.rounds
            and not set(event.rounds[0].tables) <= set(after.rounds[0].tables)
        ):
            raise Refusal("closed", _("Entering now would change the draw. Speak to an organiser."))
        if not (why_refused(reseating.check_unplayed, going) and late_entry.is_next_round_open(event)):
            reseating.check_unplayed(going)
            return after
    return late_entry.into_next_round(event, newcomers)


def _changed_calendar(before: Snapshot, after: Snapshot, names: Sequence[str]) -> list[str]:
    if redrawing.has_a_bye(before) and len(names) == 1:
        return [_("%(name)s will play whoever has a bye, on every matchday.") % {"name": names[0]}]
    said = [_("The calendar will be drawn again. Matches that change lose their agreed times.")]
    if len(after.rounds) != len(before.rounds):
        message = _("The number of matchdays goes from %(was)s to %(rounds)s.")
        said.append(message % {"was": len(before.rounds), "rounds": len(after.rounds)})
    return said


def _cost_of_lives(event: Snapshot, names: Sequence[str]) -> list[str]:
    if event.plan.format != Format.LIVES:
        return []
    left = event.plan.lives - len(event.rounds)
    message = ngettext(
        "Each round missed costs a life: %(names)s would start in round %(round)s with %(count)s life.",
        "Each round missed costs a life: %(names)s would start in round %(round)s with %(count)s lives.",
        left,
    )
    return [message % {"names": ", ".join(names), "round": len(event.rounds) + 1, "count": left}]


def _changed_groups(before: Snapshot, after: Snapshot, called: dict[int, str]) -> list[str]:
    was, now = (
        {name: {each.id for each in group.entrants} for name, group in Groups(event).events.items()}
        for event in (before, after)
    )
    return [
        _("Group %(name)s becomes: %(names)s.")
        % {"name": name, "names": " · ".join(sorted(called[each] for each in members))}
        for name, members in now.items()
        if members != was.get(name)
    ]
