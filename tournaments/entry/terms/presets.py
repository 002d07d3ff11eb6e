"""The kinds of event that an organiser can begin from, each with terms that need only a name."""

from copy import deepcopy
from datetime import timedelta
from typing import Any

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.matches.setup.offer import default_clock
from games.rules.catalog import GAMES
from tournaments.engine.league.calendar import MAX_LEAGUE_ENTRANTS
from tournaments.entry.layouts import layouts_of
from tournaments.formats.snapshot import Format
from tournaments.models import Tournament


class Preset(TextChoices):
    ONLINE = "online", _("Online")
    IN_PERSON = "in-person", _("In person")
    LEAGUE = "league", _("League")


_TERMS: dict[Preset, dict[str, Any]] = {
    Preset.ONLINE: {"format": Format.SWISS, "late_entry": True, "round_minutes": 30},
    Preset.IN_PERSON: {"format": Format.LIVES, "late_entry": True, "format_options": {"clubs_apart": True}},
    Preset.LEAGUE: {"format": Format.ROUND_ROBIN, "over_weeks": True, "capacity": MAX_LEAGUE_ENTRANTS},
}


def starting_point(preset: Preset, organiser: User) -> Tournament:
    """Tomorrow evening. Online it is one against one, and otherwise for pairs."""
    online, game, clock = preset == Preset.ONLINE, next(iter(GAMES)), default_clock()
    layouts = layouts_of(game)
    layout = min(layouts) if online else max(layouts, key=lambda each: each.entrant_size)
    tomorrow = timezone.localtime() + timedelta(days=1)
    return Tournament(
        organiser=organiser,
        online=online,
        game=game,
        options=layouts[layout],
        turn_seconds=clock.turn,
        reserve_seconds=clock.reserve,
        seeding=Tournament.Seeding.RATING if online else Tournament.Seeding.LOT,
        starts_at=tomorrow.replace(hour=20, minute=0, second=0, microsecond=0),
        **deepcopy(_TERMS[preset]),
    )
