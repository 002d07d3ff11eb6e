"""Takes late entrants into a league's calendar, whose matchdays keep their dates.

In an odd field one newcomer takes the byes, which changes nobody's table. Anything else is a new draw.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.engine import reseating, results
from tournaments.engine.league.calendar import check_size, give_time
from tournaments.engine.league.dates import matchdays
from tournaments.engine.matches.outcomes import walkover
from tournaments.engine.rounds import add_round, seat
from tournaments.engine.stages import wake
from tournaments.formats import catalog, late_entry, snapshot
from tournaments.formats.league import League
from tournaments.models import Round, Tournament


def has_a_bye(event: snapshot.Snapshot) -> bool:
    return len(event.entrants) % 2 == 1 and not League(event).is_at_play_off


def is_untouched(event: snapshot.Snapshot) -> bool:
    """Nobody has a result, and nobody has left."""
    has_results = any(table.places for each in event.rounds for table in each.tables)
    return not has_results and all(each.last_round is None for each in event.entrants)


def check_open(event: snapshot.Snapshot) -> None:
    if not (has_a_bye(event) or is_untouched(event)):
        raise Refusal("closed", _("Entries closed with the first result."))


def with_newcomers(
    league: Tournament, event: snapshot.Snapshot, newcomers: Sequence[int]
) -> snapshot.Snapshot:
    """It stores nothing."""
    check_open(event)
    check_size(len(event.entrants) + len(newcomers))
    if not (has_a_bye(event) and len(newcomers) == 1):
        _check_unplayed(league, event)
    joined = late_entry.with_newcomers(event, newcomers, first_round=1)
    everyone = tuple(replace(each, last_round=None) for each in joined.entrants)
    return replace(joined, rounds=catalog.calendar(replace(joined, entrants=everyone, rounds=())))


def _check_unplayed(league: Tournament, event: snapshot.Snapshot) -> None:
    if is_untouched(event) and not reseating.in_play(league).exists():
        return
    if has_a_bye(event):
        raise Refusal("closed", _("Matches have been played, so only one more can enter, to take the byes."))
    raise Refusal("closed", _("A match has begun or been reported, so the calendar can't be drawn again."))


def store(league: Tournament, before: snapshot.Snapshot, after: snapshot.Snapshot) -> None:
    """A table that changes gets a new row, so that nothing arranged for the old one holds for it."""
    stored = list(league.rounds.prefetch_related("tables"))
    going = [
        row
        for round_, was, now in zip(stored, before.rounds, after.rounds, strict=False)
        for row, table in zip(round_.tables.all(), was.tables, strict=True)
        if table.entrants not in _pairs(now)
    ]
    if going:
        results.lock_matches_of(going)
        _check_unplayed(league, before)
        results.call_off_matches(*going)
    gone = {each.id for each in after.entrants if each.last_round is not None}
    for round_, was, now in zip(stored, before.rounds, after.rounds, strict=False):
        round_.tables.filter(pk__in=[row.pk for row in going if row.round_id == round_.pk]).delete()
        _fill(league, round_, [table for table in now.tables if table.entrants not in _pairs(was)], now, gone)
    for drawn, dates in zip(after.rounds[len(stored) :], matchdays(league, stored[-1].ends_at), strict=False):
        give_time(league, add_round(league, drawn, dates).tables.all())
    wake(league)


def _pairs(drawn: snapshot.Round) -> set[tuple[int, ...]]:
    return {table.entrants for table in drawn.tables}


def _fill(
    league: Tournament, round_: Round, coming: list[snapshot.Table], drawn: snapshot.Round, gone: set[int]
) -> None:
    """Against someone who has left, a newcomer has a walkover like everybody else."""
    taken = set(round_.tables.values_list("number", flat=True))
    tables = dict(zip((number for number in count(1) if number not in taken), coming, strict=False))
    round_.places.filter(table=None).delete()
    seat(round_, tables, drawn.byes)
    added = round_.tables.filter(number__in=tables)
    for row in added.filter(places__entrant__in=gone):
        sides = tables[row.number].entrants
        results.store(league, row, walkover(sides, came=set(sides) - gone))
    give_time(league, added)
