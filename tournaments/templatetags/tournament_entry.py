from datetime import date

from django import template
from django.utils.formats import date_format

from games.matches.output.describe import game_title
from tournaments.entry.layouts import layout_of
from tournaments.entry.recurrence import latest_of
from tournaments.models import Tournament
from tournaments.reading.latest import board_of
from tournaments.reading.situation import Situation

register = template.Library()


@register.filter
def terms_in_short(tournament: Tournament) -> str:
    layout = layout_of(tournament.game, tournament.options)
    return " · ".join([game_title(tournament.game), layout.label, str(tournament.get_format_display())])


@register.filter
def days_in_words(span: tuple[date, date]) -> str:
    return " \N{EN DASH} ".join(date_format(day, "j M Y") for day in dict.fromkeys(span))


@register.filter
def has_public_sequel(tournament: Tournament) -> bool:
    latest = latest_of(tournament) if tournament.series else tournament
    return latest != tournament and not latest.private


@register.filter
def situation_among(tournament: Tournament, situations: dict[str, Situation]) -> Situation | None:
    return situations.get(tournament.pk)


@register.filter
def why_cancelled(tournament: Tournament) -> str:
    return board_of(tournament).why_cancelled
