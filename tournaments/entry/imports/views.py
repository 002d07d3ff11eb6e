from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from accounts.decorators import account_required
from common.ratelimit import MINUTE, Rate
from common.refusals import Refusal, refusals_in, why_refused
from tournaments.entry.imports import previews
from tournaments.entry.imports.forms import ListForm, apply_change
from tournaments.entry.imports.outcome import answer, confirm, respell
from tournaments.entry.imports.page import page_of
from tournaments.entry.imports.previews import Preview
from tournaments.entry.imports.reading import too_large
from tournaments.entry.imports.sheet import MAX_BYTES
from tournaments.entry.registration import check_room
from tournaments.models import Tournament
from tournaments.permissions import organised_or_403

PREVIEWS = Rate("previews", 20, MINUTE, gettext_lazy("That is too many previews: the limit is 20 a minute."))


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def import_entrants(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = organised_or_403(request, tournament_id)
    user = user_of(request)
    form = ListForm.of(request)
    if form.is_valid():
        with refusals_in(form):
            PREVIEWS.spend(user.pk)
            check_room(tournament, 0)
            previews.begin(tournament, user, form.read())
            return redirect("tournaments:import_preview", tournament.pk)
    context = {
        "tournament": tournament,
        "form": form,
        "has_preview": previews.kept(tournament, user) is not None,
        "closed": why_refused(check_room, tournament, 0),
        "most_bytes": MAX_BYTES,
        "most_entrants": tournament.capacity,
        "too_large": too_large(),
    }
    return render(request, "tournaments/entry/imports/import.html", context)


@never_cache
@account_required
@require_http_methods(["GET", "HEAD", "POST"])
def preview_list(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = organised_or_403(request, tournament_id)
    preview = previews.kept(tournament, user_of(request))
    context: dict[str, Any] = {"tournament": tournament}
    if preview and request.method == "POST":
        if request.POST.get("token") != preview.token:
            preview = None
        else:
            try:
                return _act(request, tournament, preview)
            except Refusal as refusal:
                context["error"] = refusal.message
    if preview:
        context |= page_of(tournament, preview, request.GET.get("page"))
    return render(request, "tournaments/entry/imports/preview.html", context)


def _act(request: HttpRequest, tournament: Tournament, preview: Preview) -> HttpResponse:
    user = user_of(request)
    if shown := request.POST.get("confirm"):
        count = confirm(tournament=tournament, by=user, preview=preview, shown=shown)
        done = ngettext("%(count)s entrant was imported.", "%(count)s entrants were imported.", count)
        messages.success(request, done % {"count": count})
        return redirect("tournaments:entrants", tournament.pk)
    if "discard" in request.POST:
        previews.discard(tournament, user)
        return redirect("tournaments:import", tournament.pk)
    if keys := request.POST.get("answer"):
        answer(tournament, preview, keys.split())
    elif choice := request.POST.get("respell"):
        respell(tournament, preview, choice)
    else:
        apply_change(preview, request.POST)
    previews.keep(tournament, user, preview)
    return redirect(request.get_full_path())
