from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.site.previews import picture_view
from common.links import is_only_for_this_machine, link_to_share
from common.previews.drawing import Picture
from common.qr import qr_svg
from common.queries import by_key_or_404
from tournaments.entry.places import takes_entries
from tournaments.models import Tournament
from tournaments.permissions import season_or_404, visible_or_404
from tournaments.reading.latest import board_of
from tournaments.reading.parts import drawing_page
from tournaments.roster.table import table_of
from tournaments.sharing import chat_text, previews
from tournaments.sharing.words import kind_of, start_of


@require_safe
@never_cache
def poster(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    board = board_of(tournament)
    can_enter = takes_entries(tournament, lambda _: board.event)
    invites = can_enter and tournament.private and tournament.is_run_by(request.user.pk)
    invitation = reverse("tournaments:invitation", args=[tournament.pk, tournament.invitation])
    link = link_to_share(request, invitation if invites else tournament.get_absolute_url())
    context = {
        "tournament": tournament,
        "kind": kind_of(tournament),
        "start": start_of(tournament),
        "characters": len(tournament.name + tournament.venue + tournament.fee + tournament.prizes),
        "can_enter": invites or (can_enter and not tournament.private),
        "invites": invites,
        "address": link.partition("://")[2],
        "qr": "" if is_only_for_this_machine(link) else qr_svg(link, label=gettext("QR code of the link")),
    }
    return render(request, "tournaments/sharing/poster.html", context)


@picture_view
def event_picture(tournament_id: str) -> Picture:
    tournament = by_key_or_404(Tournament, tournament_id)
    if not previews.is_public(tournament):
        raise Http404
    return previews.event_picture(board_of(tournament))


@picture_view
def season_picture(season_id: str) -> Picture:
    season = season_or_404(season_id)
    if season.private:
        raise Http404
    return previews.season_picture(table_of(season))


@require_safe
@never_cache
def round_text(request: HttpRequest, tournament_id: str, number: int) -> HttpResponse:
    with drawing_page(request, visible_or_404(request, tournament_id)) as board:
        if not 1 <= number <= len(board.event.rounds):
            raise Http404
        text = chat_text.round_text(board, board.event.rounds[number - 1])
    return _with_link(request, text, reverse("tournaments:round", args=[tournament_id, number]))


@require_safe
@never_cache
def standings_text(request: HttpRequest, tournament_id: str) -> HttpResponse:
    with drawing_page(request, visible_or_404(request, tournament_id)) as board:
        if not board.event.rounds:
            raise Http404
        text = chat_text.standings_text(board)
    return _with_link(request, text, reverse("tournaments:standings", args=[tournament_id]))


@require_safe
@never_cache
def season_text(request: HttpRequest, season_id: str) -> HttpResponse:
    season = season_or_404(season_id)
    return _with_link(request, chat_text.season_text(table_of(season)), season.get_absolute_url())


def _with_link(request: HttpRequest, text: str, path: str) -> HttpResponse:
    link = link_to_share(request, path)
    message = text if is_only_for_this_machine(link) else f"{text}\n\n{link}"
    return HttpResponse(
        message, content_type="text/plain; charset=utf-8", headers={"X-Robots-Tag": "noindex"}
    )
