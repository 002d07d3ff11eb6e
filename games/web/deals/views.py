"""The daily deal's pages. A day's scores are for whoever has finished it, and for all once it is over."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import player_for
from common.links import link_to_share
from common.refusals import showing_refusals
from common.types import Json
from games.bots.levels import LEVELS
from games.matches.output.describe import game_title
from games.web.deals import board, daily
from games.web.deals.models import DailyDeal, DailyTry, Score


@require_safe
@never_cache
def todays_page(request: HttpRequest) -> HttpResponse:
    return _page(request, daily.deal_of(daily.today()))


@require_safe
@never_cache
def days_page(request: HttpRequest, day: str) -> HttpResponse:
    try:
        asked = date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    if asked == daily.today():
        return redirect("deals:daily")
    return _page(request, get_object_or_404(DailyDeal, day=asked, day__lt=daily.today()))


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    with showing_refusals(request):
        match = daily.start(player_for(request))
        if not match.is_over:
            return redirect(match)
    return redirect("deals:daily")


def _page(request: HttpRequest, deal: DailyDeal) -> HttpResponse:
    own, is_today = daily.try_of(request.user.pk, deal.day), deal.day == daily.today()
    context = {
        "deal": deal,
        "is_today": is_today,
        "own": own,
        "game": game_title(deal.game),
        "opponent": gettext(LEVELS[deal.bot]),
        "streak": daily.streak(request.user.pk, deal.day),
        "players": board.listed(deal).count(),
        "earlier": DailyDeal.objects.filter(day__lt=deal.day).order_by("day").last(),
    }
    if not is_today or (own and own.match.is_over):
        daily.ask_expert(deal)
        context |= _results(request, deal, own)
    return render(request, "deals/daily.html", context)


def _results(request: HttpRequest, deal: DailyDeal, own: DailyTry | None) -> Json:
    rows = board.rows_of(deal, own)
    return {
        "shows_results": True,
        "rows": rows,
        "place": next((row.place for row in rows if own and row.played == own), None),
        "share_line": _share_line(request, deal, own.score) if own and own.score else "",
    }


def _share_line(request: HttpRequest, deal: DailyDeal, score: Score) -> str:
    """Totals only, since a point's name would tell who gets a card. It links to the deal, not the match."""
    days = daily.streak(request.user.pk, deal.day)
    parts = [
        gettext("Daily deal"),
        date_format(deal.day, "SHORT_DATE_FORMAT"),
        gettext("%(score)s against the bot") % {"score": score},
    ]
    if days > 1:
        parts.append(ngettext("%(days)s day in a row", "%(days)s days in a row", days) % {"days": days})
    return " · ".join([*parts, link_to_share(request, reverse("deals:daily"))])
