"""The page of a deal sent to friends. Until a viewer has played it, it tells nothing of the original."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import player_for
from accounts.site.previews import LinkPreview
from common.links import link_to_share
from common.queries import by_key_or_404
from common.refusals import showing_refusals, why_refused
from games.matches.models import Match
from games.matches.output.describe import describe_options, game_title
from games.web.deals import friends
from games.web.deals.models import SentDeal


@require_POST
def send(request: HttpRequest, match_id: str) -> HttpResponse:
    match = by_key_or_404(Match, match_id)
    if not request.user.is_authenticated:
        return redirect_to_login(match.get_absolute_url())
    with showing_refusals(request):
        return redirect(friends.send(match, request.user))
    return redirect(match)


@require_safe
@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    deal, user_id = _deal_or_404(key), request.user.pk
    original, own = deal.seat.match, friends.own_match(deal, user_id)
    title, terms = game_title(original.game), describe_options(original.game, original.options)
    context = {
        "key": deal.pk,
        "sender": deal.seat.user,
        "is_sender": deal.seat.user_id == user_id,
        "title": title,
        "terms": terms,
        "hands": friends.hand_limit(original) if original.options["target"] > 1 else None,
        "own": own,
        "barred": "" if own else why_refused(friends.check_may_play, deal, user_id),
        "showings": list(friends.showings(deal, user_id)) if user_id and own and own.is_over else [],
        "link": link_to_share(request, deal.get_absolute_url()),
        "link_preview": LinkPreview(
            path=request.path,
            title=gettext("Can you do better with my cards?"),
            description=f"{title} · {terms}",
        ),
    }
    return render(request, "deals/sent.html", context)


@require_POST
def play(request: HttpRequest, key: str) -> HttpResponse:
    deal = _deal_or_404(key)
    with showing_refusals(request):
        match = friends.play(deal, player_for(request))
        return redirect(deal if match.is_over else match)
    return redirect(deal)


def _deal_or_404(key: str) -> SentDeal:
    return get_object_or_404(SentDeal.objects.select_related("seat__match", "seat__user"), pk=key)
