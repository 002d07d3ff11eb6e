"""Where a league's organisers make, send and revoke the personal links."""

from typing import Any
from urllib.parse import quote

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from common.links import is_only_for_this_machine, link_to_share
from common.refusals import showing_refusals
from tournaments.leagues import links
from tournaments.models import Entrant, PersonalLink, Tournament
from tournaments.permissions import for_organisers


class _Choice(forms.Form):
    """The link to `revoke`, or the `entrant` to make one for. With neither, one is made for all."""

    revoke = forms.IntegerField(required=False)
    entrant = forms.IntegerField(required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@for_organisers
def personal_links(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not tournament.over_weeks:
        raise Http404
    if request.method == "POST":
        if (choice := _Choice(request.POST)).is_valid():
            with showing_refusals(request):
                _change(request, tournament, **choice.cleaned_data)
        return redirect(request.path)
    entrants = links.may_have_links(tournament).select_related("link").prefetch_related("members__user")
    rows = [_row(request, tournament, entrant) for entrant in entrants]
    context = {
        "tournament": tournament,
        "rows": rows,
        "lacking": sum("link" not in row for row in rows),
        "is_local": is_only_for_this_machine(link_to_share(request, "/")),
    }
    return render(request, "tournaments/leagues/links.html", context)


def _change(request: HttpRequest, tournament: Tournament, revoke: int | None, entrant: int | None) -> None:
    if revoke is None:
        links.make(tournament_id=tournament.pk, by=user_of(request), entrant_id=entrant)
    else:
        links.revoke(tournament_id=tournament.pk, by=user_of(request), link_id=revoke)
        messages.success(request, _("That link no longer works. You can make a new one."))


def _row(request: HttpRequest, tournament: Tournament, entrant: Entrant) -> dict[str, Any]:
    try:
        link = entrant.link
    except PersonalLink.DoesNotExist:
        return {"entrant": entrant}
    address = link_to_share(request, link.get_absolute_url())
    message = _(
        "%(entrant)s: this is your link for “%(league)s”. Use it to see your matches and to send results. "
        "Don't pass it on."
    ) % {"entrant": entrant, "league": tournament.name}
    text = quote(f"{message}\n{address}", safe="")
    return {"entrant": entrant, "link": link, "address": address, "whatsapp": f"https://wa.me/?text={text}"}
