from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from common.links import link_to_share
from common.qr import qr_svg
from games.matches.output.describe import game_title
from tournaments.entry import places, registration
from tournaments.entry.layouts import layout_of
from tournaments.entry.views.entering import key_held
from tournaments.models import Entrant, Invitation, Tournament
from tournaments.notices import invitations_for

register = template.Library()


@register.filter
def terms_in_short(tournament: Tournament) -> str:
    layout = layout_of(tournament.game, tournament.options)
    return " · ".join([game_title(tournament.game), layout.label, str(tournament.get_format_display())])


@register.inclusion_tag("tournaments/entry/panel.html", takes_context=True)
def entry_panel(context: template.Context, tournament: Tournament) -> dict[str, Any]:
    """Where the viewer's entry stands, and what they can do about it."""
    request: HttpRequest = context["request"]
    if tournament.status not in (*places.BEFORE_THE_START, *places.UNDER_WAY):
        return {}
    organising = tournament.is_run_by(request.user.pk)
    invited = registration.is_invited(tournament, request.user.pk, key_held(request, tournament.pk))
    path = tournament.get_absolute_url()
    if tournament.private and invited:
        path = reverse("tournaments:invitation", args=[tournament.pk, tournament.invitation])
    is_open = tournament.status != Tournament.Status.DRAFT and places.takes_entries(tournament)
    panel = {
        "tournament": tournament,
        "organising": organising,
        "invited": invited,
        "path": path,
        "is_open": is_open,
        "started": tournament.status in places.UNDER_WAY,
        "free": places.free_places(tournament),
        "check_in_opens": places.check_in_opens(tournament),
        "check_in_is_open": places.is_check_in_open(tournament),
    }
    if is_open and (organising or not tournament.private):
        link = link_to_share(request, path)
        panel |= {"link": link, "qr": qr_svg(link, label=_("QR code of the link"))}
    if isinstance(request.user, User) and not request.user.is_guest:
        panel |= _own_entry(tournament, request.user)
    return panel


def _own_entry(tournament: Tournament, user: User) -> dict[str, Any]:
    own = {"has_account": True, "questions": invitations_for(user, tournament=tournament)}
    entrant = registration.entrant_of(tournament, user)
    if entrant is None:
        return own
    waiting = tournament.entrants.filter(status=Entrant.Status.WAITING, entered_at__lte=entrant.entered_at)
    sent = Invitation.objects.filter(entrant=entrant, replaces=None).select_related("recipient")
    # The queries run only where the template asks.
    return own | {"entrant": entrant, "turn": waiting.count, "sent": sent.first}
