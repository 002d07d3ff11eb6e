"""Repeating an event, and following or stopping one that recurs."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from common.refusals import refusals_in, showing_refusals
from tournaments.entry import recurrence, repeating
from tournaments.entry.views.terms import terms_form
from tournaments.models import Tournament
from tournaments.permissions import organised_or_403, visible_or_404


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def repeat(request: HttpRequest, tournament_id: str) -> HttpResponse:
    earlier, user = organised_or_403(request, tournament_id), user_of(request)
    latest = recurrence.latest_of(earlier)
    if latest.recurs and latest.is_run_by(user.pk):
        series = {"tournament": earlier, "latest": latest, "next": repeating.next_start(latest)}
        return render(request, "tournaments/entry/recurring.html", series | {"most": recurrence.MAX_UNPLAYED})
    form = terms_form(request, Tournament(organiser=user, **repeating.terms_like(earlier, user)))
    form.offer_entrants(len(repeating.returning_entrants(earlier, user.pk)))
    if form.is_valid():
        with refusals_in(form):
            with_entrants = form.cleaned_data.get("with_entrants", False)
            return redirect(
                repeating.repeat(earlier, by=user, terms=form.terms(), with_entrants=with_entrants)
            )
    return render(request, "tournaments/entry/repeat.html", {"form": form, "earlier": earlier})


@post_only
@account_required
def stop(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = organised_or_403(request, tournament_id)
    with showing_refusals(request):
        recurrence.stop(tournament=tournament, by=user_of(request))
        messages.success(request, _("No more will be published."))
    return redirect(tournament)


@require_safe
def latest(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """So last week's poster leads to this week's event, unless that is private."""
    newest = recurrence.latest_of(visible_or_404(request, tournament_id))
    is_hidden = newest.private or newest.status == Tournament.Status.DRAFT
    if is_hidden and not newest.is_run_by(request.user.pk):
        raise Http404
    return redirect(newest)
