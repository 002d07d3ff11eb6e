from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from accounts.decorators import account_required
from common.ratelimit import MINUTE, Rate
from common.refusals import refusals_in, why_refused
from tournaments.entry.imports import previews
from tournaments.entry.imports.forms import ListForm
from tournaments.entry.imports.reading import too_large
from tournaments.entry.imports.sheet import MAX_BYTES
from tournaments.entry.registration import check_room
from tournaments.formats.snapshot import MAX_ENTRANTS
from tournaments.permissions import organised_or_403

PREVIEWS = Rate("previews", 20, MINUTE, gettext_lazy("That is too many previews: the limit is 20 a minute."))


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def import_entrants(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = organised_or_403(request, tournament_id)
    user = user_of(request)
    form = ListForm.of(request)
    preview = token = None
    if form.is_valid():
        with refusals_in(form):
            if token := form.cleaned_data["token"]:
                count = previews.confirm(tournament=tournament, by=user, token=token)
                done = ngettext("%(count)s entrant was imported.", "%(count)s entrants were imported.", count)
                messages.success(request, done % {"count": count})
                return redirect("tournaments:entrants", tournament.pk)
            PREVIEWS.spend(user.pk)
            found = form.read(pairs=tournament.entrant_size == 2)
            token = previews.keep(tournament=tournament, by=user, rows=found.entrants)
            preview = found
    context = {
        "tournament": tournament,
        "form": form,
        "preview": preview,
        "token": token,
        "closed": why_refused(check_room, tournament, 0),
        "most_bytes": MAX_BYTES,
        "most_entrants": MAX_ENTRANTS,
        "too_large": too_large(),
    }
    return render(request, "tournaments/entry/imports/import.html", context)
