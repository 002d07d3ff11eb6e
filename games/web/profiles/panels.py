"""Lets a higher part add a section to every profile."""

from collections.abc import Callable

from django.http import HttpRequest
from django.utils.safestring import SafeString

from accounts.models import User

#: Renders a section about a player for whoever asks, or gives None if it has nothing to say.
Panel = Callable[[HttpRequest, User], SafeString | None]

PANELS: list[Panel] = []


def profile_panel(panel: Panel) -> Panel:
    PANELS.append(panel)
    return panel


def panels_for(request: HttpRequest, player: User) -> list[SafeString]:
    return [section for panel in PANELS if (section := panel(request, player))]
