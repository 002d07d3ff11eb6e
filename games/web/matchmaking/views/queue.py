from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from common.refusals import Refusal, showing_refusals
from games.web.matchmaking import queueing
from games.web.matchmaking.models import Ticket
from games.web.matchmaking.queues import QUEUES


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@account_required
def queue(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if request.method == "POST":
        try:
            queueing.join(user=user, ladder=request.POST.get("ladder", ""))
        except Refusal as refusal:
            # Where this leads says it already: the user's own table, or the lobby, which explains a wait.
            if refusal.code != "must_wait" and not queueing.match_to_play(user):
                messages.error(request, refusal.message)
        return redirect("matchmaking:queue")
    if ticket := queueing.stay(user):
        return render(request, "matchmaking/queue.html", _progress(ticket))
    return redirect(queueing.match_to_play(user) or "lobby:home")


@post_only
def news(request: HttpRequest) -> HttpResponse:
    """Keeps the asker in the queue, and says how it is going or where to go."""
    if not request.user.is_authenticated:
        return JsonResponse({"go": reverse("lobby:home")})
    if ticket := queueing.stay(request.user):
        return JsonResponse({"html": render_to_string("matchmaking/progress.html", _progress(ticket))})
    if not queueing.match_to_play(request.user):
        messages.info(request, _("You are no longer in the queue."))
    return JsonResponse({"go": reverse("matchmaking:queue")})


@post_only
@account_required
def step_away(request: HttpRequest) -> HttpResponse:
    queueing.step_away(user_of(request))
    return HttpResponse(status=204)


@post_only
@account_required
def leave(request: HttpRequest) -> HttpResponse:
    queueing.leave(user=user_of(request))
    # By way of the queue's page, which leads to the table if it was too late.
    return redirect("matchmaking:queue")


@post_only
@account_required
def take_bots(request: HttpRequest) -> HttpResponse:
    with showing_refusals(request):
        queueing.take_bots(user=user_of(request))
    return redirect("matchmaking:queue")


@require_safe
@never_cache
def counts(request: HttpRequest) -> HttpResponse:
    """How many wait on each ladder, in the lobby's words."""
    waiting = queueing.waiting_by_ladder()
    template = "matchmaking/count.html"
    return JsonResponse({name: render_to_string(template, {"waiting": waiting.get(name)}) for name in QUEUES})


def _progress(ticket: Ticket) -> dict[str, Any]:
    present = Ticket.objects.present().filter(ladder=ticket.ladder)
    offered = ticket.waited >= queueing.BOTS_AFTER
    return {
        "ticket": ticket,
        "ladder": QUEUES[ticket.ladder],
        "waiting": present.count(),
        "bots_on_offer": offered,
        "others_took_bots": offered and present.exclude(took_bots_at=None).exists(),
        "bots_after": queueing.BOTS_AFTER.seconds,
    }
