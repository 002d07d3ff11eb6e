"""For the desk's feeds: the fingerprints that their forms carry, and the order of a table's sides."""

from collections.abc import Iterable, Sequence

from django import template

from tournaments.desk import facts
from tournaments.desk.reports import Version
from tournaments.engine.sides import Side
from tournaments.reading.board import Board
from tournaments.reading.listed import Listed
from tournaments.seen import fingerprint

register = template.Library()


@register.filter
def seen_start(board: Board) -> str:
    return fingerprint(facts.of_start(board))


@register.filter
def seen_draw(board: Board) -> str:
    return fingerprint(facts.of_draw(board))


@register.filter
def seen_reports(versions: Iterable[Version]) -> str:
    return fingerprint(facts.of_reports(versions))


@register.filter
def by_place(sides: Sequence[Side[Listed]]) -> Sequence[Side[Listed]]:
    """At three or more, places earn the points. A table of two stays as it is on its slip."""
    return sorted(sides, key=lambda side: side.place or 0) if len(sides) > 2 else sides
