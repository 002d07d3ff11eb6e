from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from common.refusals import refusals_in, showing_refusals
from games.web.matchmaking import invitations, slow_challenges
from games.web.matchmaking.forms import ChallengeForm, PartnerForm
from games.web.matchmaking.models import Invitation
from games.web.matchmaking.queues import QUEUES


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def challenge(request: HttpRequest) -> HttpResponse:
    form = ChallengeForm(
        request.POST or None, name=request.GET.get("name", ""), pace=request.GET.get("pace", "")
    )
    return _ask(request, form, title="")


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def partner(request: HttpRequest, ladder: str) -> HttpResponse:
    if ladder not in QUEUES or not QUEUES[ladder].has_partners:
        raise Http404
    form = PartnerForm(request.POST or None, name=request.GET.get("name", ""), ladder=ladder)
    return _ask(request, form, title=QUEUES[ladder].title)


def _ask(request: HttpRequest, form: ChallengeForm | PartnerForm, *, title: str) -> HttpResponse:
    if form.is_valid():
        with refusals_in(form):
            sent = form.send(user_of(request))
            return redirect(sent.match or sent)  # a table's page gives the sender's cut
    context = {
        "form": form,
        "ladder_title": title,
        "limits": invitations.describe_limits(),
        "slow_limits": slow_challenges.describe_limits(),
    }
    return render(request, "matchmaking/ask.html", context)


@require_safe
@never_cache
@login_required
def invitation(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _own_or_404(request, pk)
    if shown.answer == Invitation.Answer.ACCEPTED:
        return redirect(shown.match or "matchmaking:queue")
    return render(request, "matchmaking/invitation.html", {"invitation": shown})


@post_only
@login_required
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _own_or_404(request, pk)
    with showing_refusals(request):
        if shown.is_lasting:
            slow_challenges.accept(challenge=shown, user=user_of(request))
        else:
            invitations.accept(invitation_id=pk, user=user_of(request))
    return redirect(shown)


@post_only
@login_required
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    shown = _own_or_404(request, pk)
    if shown.is_lasting:
        slow_challenges.decline(challenge=shown, user=user_of(request))
    else:
        invitations.decline(invitation_id=pk, user=user_of(request))
    return redirect(shown)


def _own_or_404(request: HttpRequest, pk: int) -> Invitation:
    own = Invitation.objects.filter(Q(sender=request.user) | Q(recipient=request.user))
    return get_object_or_404(own.select_related("sender", "recipient", "match"), pk=pk)
