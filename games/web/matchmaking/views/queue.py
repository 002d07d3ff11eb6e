from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from common.refusals import Refusal, showing_refusals
from games.web.matchmaking import queueing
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
    queueing.stay({user.pk})
    if ticket := queueing.ticket_of(user):
        return render(request, "matchmaking/queue.html", {"ticket": ticket, "ladder": QUEUES[ticket.ladder]})
    if match := queueing.match_to_play(user):
        return redirect(match)
    if "over" in request.GET:
        messages.info(request, _("You are no longer in the queue."))
    return redirect("lobby:home")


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
