from django import template

from games.matches.output.describe import game_title
from tournaments.entry.layouts import layout_of
from tournaments.models import Tournament
from tournaments.reading.latest import board_of
from tournaments.reading.situation import Situation

register = template.Library()


@register.filter
def terms_in_short(tournament: Tournament) -> str:
    layout = layout_of(tournament.game, tournament.options)
    return " · ".join([game_title(tournament.game), layout.label, str(tournament.get_format_display())])


@register.filter
def situation_among(tournament: Tournament, situations: dict[str, Situation]) -> Situation | None:
    return situations.get(tournament.pk)


@register.filter
def why_cancelled(tournament: Tournament) -> str:
    return board_of(tournament).why_cancelled
