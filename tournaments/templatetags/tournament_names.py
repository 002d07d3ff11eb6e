from django import template
from django.utils.translation import gettext as _

from tournaments.formats.snapshot import Round
from tournaments.models import Table, Tournament
from tournaments.reading.board import Board
from tournaments.reading.latest import board_of
from tournaments.reading.names import players_of
from tournaments.reading.stage_names import numbered, round_name, stage_of, stage_of_round

register = template.Library()
register.filter(players_of)
register.filter(numbered)
register.filter(round_name)
register.filter(stage_of)
register.filter(stage_of_round)


@register.filter
def stage_of_table(table: Table) -> str:
    return stage_of(board_of(table.round.tournament, at_once=True), table.slot) if table.slot else ""


@register.filter
def has_on_podium(tournament: Tournament, place: int | None) -> bool:
    """Third place is no medal for someone who played no match, or was disqualified."""
    if not place or place > 3:
        return False
    return any(each.on_podium for each in board_of(tournament).reckoning.standings[place - 1 : place])


@register.filter
def byes_title(board: Board, round_: Round) -> str:
    return (
        _("Did not play this round") if board.reckoning.was_cut_off(round_) else _("Sitting this round out")
    )
