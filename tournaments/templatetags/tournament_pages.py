from typing import Any

from django import template
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import gettext

from games.matches.output.describe import game_title
from tournaments.entry.places import BEFORE_THE_START
from tournaments.formats.knockout import draws
from tournaments.formats.snapshot import Format
from tournaments.models import Tournament

register = template.Library()
register.filter(game_title)


@register.filter
def figure(value: float) -> str:
    """With at most two decimals, and none that it does not need."""
    return number_format(f"{round(value, 2) + 0:g}")


@register.inclusion_tag("tournaments/public/parts/tabs.html", takes_context=True)
def tournament_tabs(context: template.RequestContext, tournament: Tournament) -> dict[str, Any]:
    request = context.request
    started = tournament.status not in BEFORE_THE_START
    offered = [
        ("page", gettext("Overview"), True),
        ("desk", gettext("Organise"), tournament.is_run_by(request.user.pk)),
        ("bracket", gettext("Bracket"), started and tournament.format in draws.FORMATS),
        ("rounds", gettext("Rounds"), started),
        ("standings", gettext("Standings"), started),
        ("crosstable", gettext("Crosstable"), started and tournament.format != Format.KNOCKOUT),
        ("entrants", gettext("Entrants"), True),
        ("log", gettext("Log"), True),
    ]
    tabs = [
        (reverse(f"tournaments:{name}", args=[tournament.pk]), label) for name, label, on in offered if on
    ]
    within = [url for url, _ in tabs[1:] if request.path.startswith(url)]
    return {"tabs": tabs, "current": within[0] if within else request.path}
