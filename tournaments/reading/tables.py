"""A table as its forms read it: who sits there, its result, and that result in words."""

from collections.abc import Sequence

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from tournaments.engine.results import Outcome
from tournaments.engine.sides import Side, sides_at
from tournaments.engine.snapshot import snapshot_of
from tournaments.formats import catalog
from tournaments.models import Entrant, Place, Table
from tournaments.reading.names import players_of


def named_places() -> QuerySet[Place]:
    return Place.objects.select_related("entrant").prefetch_related("entrant__members__user")


def seated_tables() -> QuerySet[Table]:
    return Table.objects.select_related("round__tournament").prefetch_related(
        Prefetch("places", named_places()), "reports"
    )


def may_tie(table: Table) -> bool:
    return not catalog.needs_winner(snapshot_of(table.round.tournament), table.slot)


def stored_outcome(table: Table) -> Outcome | None:
    if not table.decided_at:
        return None
    places = table.places.all()
    scored = any(each.score is not None for each in places)
    return Outcome(
        places=tuple(each.place for each in places if each.place),
        scores=tuple(each.score or 0 for each in places) if scored else None,
        absent=tuple(each.entrant_id for each in places if each.absent),
    )


def sides_of(table: Table, outcome: Outcome | None) -> Sequence[Side[Entrant]]:
    if outcome is None:
        return [Side(place.entrant, absent=place.absent) for place in table.places.all()]
    return sides_at([place.entrant for place in table.places.all()], outcome)


def with_players(entrant: Entrant) -> str:
    """Such as "6 · Ana / Luis", since nobody knows a pair by its number."""
    return " · ".join(filter(None, (str(entrant), players_of(entrant))))


def in_words(table: Table, outcome: Outcome) -> str:
    sides = sorted(sides_of(table, outcome), key=lambda side: (side.absent, side.place))
    first, last = sides[0], sides[-1]
    if first.absent:
        return _("Nobody came")
    if len(sides) > 2:
        return ", ".join(map(_placing, sides))
    if last.absent:
        return _("Walkover for %(name)s") % {"name": with_players(first.entrant)}
    words = (
        _("Tied")
        if first.place == last.place
        else _("Win for %(name)s") % {"name": with_players(first.entrant)}
    )
    return f"{words} ({first.score}\N{EN DASH}{last.score})" if outcome.scores else words


def _placing(side: Side[Entrant]) -> str:
    if side.absent:
        return _("%(name)s did not come") % {"name": side.entrant}
    return f"{side.place}. {side.entrant}" + ("" if side.score is None else f" ({side.score})")
