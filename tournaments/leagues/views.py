"""An entrant's own pages, which are the same by account and by personal link."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.callers import user_of
from accounts.decorators import View
from accounts.models import User
from common.refusals import Refusal, refusals_in, showing_refusals
from games.matches.models import Match
from tournaments.engine.league import playing, reports, times
from tournaments.leagues import calendar_feed, links
from tournaments.leagues.access import Speaker, for_entrants
from tournaments.leagues.forms import AnswerForm, ClaimForm, TimeForm
from tournaments.leagues.own_matches import OwnMatch, match_at
from tournaments.reading.board import Board
from tournaments.reading.parts import Context
from tournaments.reading.tables import seated_tables
from tournaments.result_form import ResultForm

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def for_its_sides(view: Callable[..., HttpResponse]) -> View:
    """Gives the view one of the speaker's own matches, in place of a table's id."""

    @page_with_form
    @for_entrants
    @wraps(view)
    def guarded(request: HttpRequest, board: Board, speaker: Speaker, table_id: int) -> HttpResponse:
        if (match := match_at(board, speaker.entrant_id, table_id)) is None:
            messages.error(request, _("That match is not in your calendar."))
            return redirect(speaker.home)
        return view(request, board, speaker, match)

    return guarded


@require_safe
@for_entrants
def own_matches(request: HttpRequest, board: Board, speaker: Speaker) -> HttpResponse:
    entrant = board.entrants[speaker.entrant_id]
    address = calendar_feed.address_for(request, speaker.tournament_id, entrant.pk)
    context = {
        "calendar": address,
        "webcal": re.sub("^https?", "webcal", address),
        "may_claim": not speaker.is_player and len(entrant.user_ids) < board.tournament.entrant_size,
    }
    return _page(request, "own_matches", board, speaker, context)


@for_its_sides
def match_page(request: HttpRequest, board: Board, speaker: Speaker, match: OwnMatch) -> HttpResponse:
    if request.method != "POST":
        return _page(request, "match", board, speaker, {"match": match})
    with showing_refusals(request):
        if not (form := AnswerForm(request.POST)).is_valid():
            raise Refusal("bad_request", _("That was not understood. Try again."))
        if opened := _answer(speaker, _side(request, speaker, match), **form.cleaned_data):
            return redirect(opened)
    return redirect(request.path)


def _answer(speaker: Speaker, side: dict[str, Any], act: str, pace: str, mark: str, at: Any) -> Match | None:
    """Does what a button of a match's page says. Gives the online match, if that opened one."""
    if act in ("offer", "accept_offer"):
        if not speaker.is_player:
            raise Refusal("forbidden", _("To play online, log in with your own account."))
        return playing.offer(pace=pace, **side) if act == "offer" else playing.accept(pace=pace, **side)
    acts: dict[str, Callable[[], None]] = {
        "decline_offer": lambda: playing.decline(**side),
        "accept_time": lambda: times.accept(at=at, **side),
        "decline_time": lambda: times.decline(**side),
        "confirm": lambda: reports.confirm(mark=mark, **side),
        "object": lambda: reports.object_to(**side),
        "take_back": lambda: reports.take_back(**side),
    }
    acts[act]()
    return None


@for_its_sides
def result(request: HttpRequest, board: Board, speaker: Speaker, match: OwnMatch) -> HttpResponse:
    table = get_object_or_404(seated_tables(), pk=match.meeting.table_id)
    own = match.state.report_by(match.entrant_id)
    data = request.POST if request.method == "POST" else None
    form = ResultForm(data, table=table, sent=own.outcome if own else None)
    return _form_page(
        request,
        board,
        speaker,
        match,
        "report",
        form,
        lambda: reports.report(outcome=form.outcome, **_side(request, speaker, match)),
    )


@for_its_sides
def time(request: HttpRequest, board: Board, speaker: Speaker, match: OwnMatch) -> HttpResponse:
    form = TimeForm(request.POST if request.method == "POST" else None, match=match)
    return _form_page(
        request,
        board,
        speaker,
        match,
        "propose",
        form,
        lambda: times.propose(at=form.cleaned_data["at"], **_side(request, speaker, match)),
    )


def _form_page(
    request: HttpRequest,
    board: Board,
    speaker: Speaker,
    match: OwnMatch,
    act: str,
    form: forms.Form,
    carry_out: Callable[[], None],
) -> HttpResponse:
    """It leads back to the match once the `act` is done, or is no longer open."""
    back = f"{speaker.home}{match.meeting.table_id}/"
    if form.is_valid():
        with refusals_in(form) if act in match.may else showing_refusals(request):
            carry_out()
            return redirect(back)
    if act not in match.may:
        return redirect(back)
    return _page(request, act, board, speaker, {"match": match, "form": form, "back": back})


@page_with_form
@for_entrants
def claim(request: HttpRequest, board: Board, speaker: Speaker) -> HttpResponse:
    league = board.tournament
    if speaker.is_player:
        return redirect("tournaments:own_fixtures", league.pk)
    has_account = isinstance(request.user, User) and not request.user.is_guest
    sent = request.POST if request.method == "POST" and has_account else None
    form = ClaimForm(sent, entrant=get_object_or_404(league.entrants, pk=speaker.entrant_id))
    if form.is_valid():
        with refusals_in(form):
            member_id = form.cleaned_data["member"] or None
            links.claim(tournament_id=league.pk, key=speaker.key, user=user_of(request), member_id=member_id)
            messages.success(request, _("This place now belongs to your account."))
            return redirect("tournaments:own_fixtures", league.pk)
    return _page(request, "claim", board, speaker, {"form": form, "has_account": has_account})


def _side(request: HttpRequest, speaker: Speaker, match: OwnMatch) -> dict[str, Any]:
    """The public log names no account that merely happened to be logged in beside a link."""
    by = user_of(request) if speaker.is_player else None
    return {"table_id": match.meeting.table_id, "entrant_id": speaker.entrant_id, "by": by}


def _page(request: HttpRequest, name: str, board: Board, speaker: Speaker, context: Context) -> HttpResponse:
    common = {
        "tournament": board.tournament,
        "board": board,
        "speaker": speaker,
        "entrant": board.entrants[speaker.entrant_id],
    }
    return render(request, f"tournaments/leagues/{name}.html", common | context)
