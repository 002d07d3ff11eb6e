"""A player's latest tournaments, on their profile."""

from django.db.models import OuterRef, Q, Subquery
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import User
from games.web.profiles.panels import profile_panel
from tournaments.models import Entrant, Tournament

MAX_SHOWN = 10


@profile_panel
def tournaments_panel(request: HttpRequest, player: User) -> SafeString | None:
    entries = Entrant.objects.filter(members__user=player).exclude(
        ~Q(status=Entrant.Status.ENTERED), first_round=None
    )
    tournaments = (
        Tournament.objects.filter(Q(pk__in=entries.values("tournament")) | Q(organiser=player), private=False)
        .exclude(status__in=[Tournament.Status.DRAFT, Tournament.Status.CANCELLED])
        .annotate(place=Subquery(entries.filter(tournament=OuterRef("pk")).values("final_place")[:1]))
        .order_by("-starts_at")[:MAX_SHOWN]
    )
    if not tournaments:
        return None
    return render_to_string("tournaments/public/profile.html", {"tournaments": tournaments, "player": player})
