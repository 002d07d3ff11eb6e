from django import template

from games.matches.output.describe import game_title
from tournaments.entry.layouts import layout_of
from tournaments.models import Tournament

register = template.Library()


@register.filter
def terms_in_short(tournament: Tournament) -> str:
    layout = layout_of(tournament.game, tournament.options)
    return " · ".join([game_title(tournament.game), layout.label, str(tournament.get_format_display())])
