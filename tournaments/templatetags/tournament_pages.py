import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language, gettext

from games.matches.output.describe import game_title
from tournaments.formats.knockout import draws
from tournaments.formats.snapshot import Format
from tournaments.models import Tournament
from tournaments.reading.board import Board
from tournaments.reading.standings import StandingRow, figure

register = template.Library()
register.filter(game_title)
register.filter(figure)


@register.filter
def total(values: Iterable[int]) -> int:
    return sum(values)


@register.simple_tag
def standing_row(row: StandingRow, counted: Iterable[str], columns: int, home: str) -> str:
    """A `list_row` whose values are gathered here, which is several times quicker than in a template."""
    return list_row(
        "tournaments/public/parts/standing.html",
        home=home,
        entrant=row.entrant,
        lives=row.lives,
        places=row.places,
        byes=row.byes,
        note=row.note,
        counts=row.tally.only(counted),
        figures=row.values[:columns],
    )


@register.simple_tag
def list_row(name: str, **values: Hashable) -> str:
    """Includes a template of plain values, and remembers it: at each change, most rows stay the same."""
    return _list_row(name, get_language(), **values)


@lru_cache(maxsize=4096)
def _list_row(name: str, language: str, **values: Hashable) -> str:
    return render_to_string(name, values)


@register.filter
def tab_in(path: str, tournament: Tournament) -> str:
    """The part of a tournament that a page belongs to."""
    found = re.match(rf"{re.escape(tournament.get_absolute_url())}([a-z]*)", path)
    return found[1] or "page" if found else "none"


@register.inclusion_tag("tournaments/public/parts/tabs.html")
def tournament_tabs(board: Board, current: str, organising: bool) -> dict[str, Any]:
    tournament = board.tournament
    started = bool(board.current) if tournament.status == Tournament.Status.CANCELLED else board.has_started
    has_play_off = bool(tournament.plan.play_off) and board.reckoning.is_at_play_off
    offered = [
        ("page", gettext("Overview"), True),
        ("desk", gettext("Organise"), organising),
        ("bracket", gettext("Bracket"), started and tournament.format in draws.FORMATS),
        ("bracket", gettext("Play-off"), has_play_off),
        ("rounds", gettext("Calendar") if tournament.over_weeks else gettext("Rounds"), started),
        ("standings", gettext("Standings"), started),
        ("crosstable", gettext("Crosstable"), started and tournament.format != Format.KNOCKOUT),
        ("entrants", gettext("Entrants"), True),
        ("log", gettext("Log"), True),
    ]
    tabs = [
        (reverse(f"tournaments:{name}", args=[tournament.pk]), label, name == current)
        for name, label, on in offered
        if on
    ]
    return {"tabs": tabs}
