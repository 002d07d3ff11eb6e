"""The fingerprints that the forms in the desk's feeds carry."""

from collections.abc import Iterable

from django import template

from tournaments.desk import facts
from tournaments.desk.reports import Version
from tournaments.reading.board import Board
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
