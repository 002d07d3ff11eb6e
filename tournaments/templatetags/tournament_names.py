from django import template

from tournaments.models import Table
from tournaments.reading.latest import board_of
from tournaments.reading.names import players_of
from tournaments.reading.stage_names import stage_of, stage_of_round

register = template.Library()
register.filter(players_of)
register.filter(stage_of)
register.filter(stage_of_round)


@register.filter
def stage_of_table(table: Table) -> str:
    return stage_of(board_of(table.round.tournament, at_once=True), table.slot) if table.slot else ""
