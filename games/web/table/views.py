"""The page of a match, and its buttons. It holds no cards: all that changes comes over the socket."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import player_for
from accounts.models import User
from accounts.moderation.blocks import wary_of
from common.links import link_to_share
from common.qr import qr_svg
from common.queries import by_key_or_404
from common.ratelimit import MINUTE, Rate
from common.refusals import Refusal, json_error, showing_refusals, why_refused
from common.types import Json
from games.bots.levels import levels_of, usual_level
from games.matches.models import Match
from games.matches.output.chat import room_key
from games.matches.output.context import context_of
from games.matches.output.describe import describe_clock
from games.matches.output.news import mark_seen
from games.matches.output.previews import link_preview
from games.matches.output.rulings import ruling_on
from games.matches.output.secrecy import check_may_watch
from games.matches.output.turns import calling
from games.matches.play import leaving
from games.matches.play.bots import hint
from games.matches.setup import hosting, invite_links, seating
from games.matches.setup.bot_level import suited_level
from games.matches.setup.rematch import check_rematch, decline, rematch, stays_ranked

HINTS = Rate("hints", 20, MINUTE, gettext_lazy("Too many hints: the limit is 20 a minute."))


class Described(NamedTuple):
    """What the page says of its match. Tables that are alike in it, as a round's are, share one drawing."""

    game: str
    target: int
    ranked: bool
    private: bool
    gives_walkovers: bool
    is_over: bool
    is_live: bool
    is_solo: bool
    is_secret: bool
    clock: str
    limit_seconds: int | None


@require_safe
@never_cache  # it differs for a guest who has just sat down or registered
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = by_key_or_404(Match, match_id)
    if refused := why_refused(check_may_watch, match, request.user.pk):
        messages.info(request, refused)
        return redirect(played_for.url if (played_for := context_of(match)) else "lobby:home")
    if request.user.is_authenticated:
        mark_seen(match, request.user)
    context = {
        "match": Described(
            game=match.game,
            target=match.options["target"],
            ranked=match.ranked,
            private=match.private,
            gives_walkovers=match.gives_walkovers,
            is_over=match.is_over,
            is_live=match.is_live,
            is_solo=match.is_solo,
            is_secret=match.is_secret,
            clock=describe_clock(match.clock),
            limit_seconds=match.limit_seconds,
        ),
        "match_context": context_of(match),
        "ruling": ruling_on(match),
        "title": gettext(match.rules.title),
        "target_label": gettext(match.rules.target_label),
        "terms": tuple(
            (gettext(option.label), gettext(option.choices[option.chosen(match.options)]))
            for option in match.rules.choices
        ),
        "is_rematch": match.started_at is None and not match.is_fixture and _is_rematch(match),
    }
    if match.status == Match.Status.OPEN:
        context |= _while_open(request, match)
    own = {
        "match_id": match.pk,
        "chat_room": room_key(match.pk),
        "link_preview": link_preview(match, request.path),
    }
    return render(request, "table/match.html", context | own | {"likeness": tuple(context.items())})


@require_safe
@never_cache
def next_match(request: HttpRequest) -> HttpResponse:
    """Lead to the most urgent match that waits for the user, or home if none does."""
    match = calling(request.user.pk).only("pk").first() if request.user.pk else None
    return redirect(match or "lobby:home")


def _while_open(request: HttpRequest, match: Match) -> Json:
    user = request.user if request.user.is_authenticated else None
    seat, key = match.seat_of(request.user.pk), request.GET.get("key", "")
    key = key if invite_links.inviter(match, key) else ""
    own_key = invite_links.key_of(match, seat) if seat and not match.private else ""
    link = link_to_share(request, _with_key(match, own_key or key))
    kept_for = seating.kept_for(match)
    return {
        "key": key,
        "kept_for": str(kept_for) if kept_for else "",
        # Only then does it matter that a link copied from the address bar is their own too.
        "own_address": own_key and wary_of(None).filter(blocker=user).exists() and _with_key(match, own_key),
        "no_seat": "" if seat else why_refused(seating.check_may_join, match, user, key),
        "link": link,
        "qr": qr_svg(link, label=gettext("QR code of the link")),
        "levels": tuple((level, gettext(label)) for level, label in levels_of(match.game).items()),
        "usual_level": usual_level(match.game),
    }


def _with_key(match: Match, key: str) -> str:
    return match.get_absolute_url() + (f"?{urlencode({'key': key})}" if key else "")


def _is_rematch(match: Match) -> bool:
    return Match.objects.filter(rematch=match).exists()


@require_POST
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    match = by_key_or_404(Match, match_id)
    key = request.POST.get("key", "")
    with showing_refusals(request):
        if not request.user.is_authenticated:
            # No guest is made for a seat that a new guest can't have.
            seating.check_open(match)
            if match.ranked or _is_rematch(match):
                return redirect_to_login(_with_key(match, key))
            seating.check_may_join(match, None, key)
        seating.join(match_id=match.pk, user=player_for(request), key=key)
    return redirect(match)


@require_POST
def chat_as_guest(request: HttpRequest, match_id: str) -> HttpResponse:
    """Make a visitor a guest, with no seat, so that they can write in the chat."""
    match = by_key_or_404(Match, match_id)
    with showing_refusals(request):
        player_for(request)
        return redirect(f"{match.get_absolute_url()}#chat")
    return redirect(match)


@require_POST
def leave(request: HttpRequest, match_id: str) -> HttpResponse:
    match = by_key_or_404(Match, match_id)
    # A tap that comes just after the deal must not lose the match.
    return redirect("lobby:home" if leaving.stand_up(match_id=match.pk, user_id=request.user.pk) else match)


@require_POST
def play_again(request: HttpRequest, match_id: str) -> HttpResponse:
    match = by_key_or_404(Match, match_id)
    if not request.user.is_authenticated:
        # Back to the table afterwards, since this address only takes a POST.
        return redirect_to_login(match.get_absolute_url())
    with showing_refusals(request):
        level = request.POST.get("level", "")
        return redirect(rematch(match_id=match.pk, user=player_for(request), level=level))
    return redirect(match)


def _for_script(act: Callable[[HttpRequest, str, User], Json | None]) -> Callable[..., HttpResponse]:
    """A POST that the page makes without leaving, which would drop its socket. It answers in JSON."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        match = by_key_or_404(Match, match_id)
        try:
            if not request.user.is_authenticated:
                raise Refusal("forbidden", gettext("You are not logged in. Reload the page."))
            return JsonResponse(act(request, match.pk, request.user) or {})
        except Refusal as refusal:
            return json_error(refusal)

    return view


@_for_script
def fill_with_bots(request: HttpRequest, match_id: str, user: User) -> None:
    hosting.fill_with_bots(match_id=match_id, user=user, level=request.POST.get("level", ""))


@_for_script
def swap_seats(request: HttpRequest, match_id: str, user: User) -> None:
    try:
        first, second = (int(request.POST.get(name, "")) for name in ("first", "second"))
    except ValueError:
        raise Refusal("bad_seat", gettext("Name two seats by their numbers.")) from None
    hosting.swap_seats(match_id=match_id, user=user, first=first, second=second)


@require_safe
@never_cache
def rematch_terms(request: HttpRequest, match_id: str) -> HttpResponse:
    """Whether the asker can have a rematch now, and in their words what it would be or why not."""
    match = by_key_or_404(Match, match_id)
    if not request.user.is_authenticated:
        return JsonResponse({"possible": False, "note": ""})
    try:
        check_rematch(match, request.user)
    except Refusal as refusal:
        return JsonResponse({"possible": False, "note": refusal.message})
    casual = gettext("The rematch will be casual: only one between two people is ranked.")
    terms = {"possible": True, "note": casual if match.ranked and not stays_ranked(match) else ""}
    return JsonResponse(terms | _level_advice(match, request.user))


def _level_advice(match: Match, user: User) -> Json:
    """After a match against bots: the level that suits its player, and a button if that is another."""
    levels = levels_of(match.game)
    if match.status != Match.Status.FINISHED or not match.is_against_bots or len(levels) < 2:
        return {}
    if match.rematch_on_offer:
        return {}
    level = suited_level(user, match.game)
    named = {"level": gettext(levels[level])}
    if any(seat.bot == level for seat in match.seated):
        return {"advice": {"text": gettext("The level that suits you for now: %(level)s.") % named}}
    return {
        "advice": {
            "text": gettext("By your latest results, another level would suit you."),
            "level": level,
            "label": gettext("Try this one: %(level)s") % named,
        }
    }


@_for_script
def decline_rematch(request: HttpRequest, match_id: str, user: User) -> None:
    decline(match_id=match_id, user=user)


@_for_script
def give_hint(request: HttpRequest, match_id: str, user: User) -> Json:
    HINTS.spend(user.pk)
    return hint(match_id=match_id, user_id=user.pk)
