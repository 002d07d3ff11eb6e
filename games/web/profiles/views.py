from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.encoding import uri_to_iri
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from accounts import following, presence
from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from accounts.models import Report, User
from accounts.moderation import blocks, reporting
from accounts.moderation.blocks import kept_apart
from accounts.moderation.reporting import MAX_NOTE
from common.refusals import refusals_in, showing_refusals
from games.matches.models import MatchTarget
from games.web.profiles import opponents
from games.web.profiles.career import Career, WinsAndLosses, careers, rating_changes
from games.web.profiles.chart import chart_of
from games.web.profiles.leaderboards import (
    LADDERS,
    ladder_named,
    leaders,
    page_numbered,
    place_of,
    still_needed,
)
from games.web.profiles.panels import panels_for


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        label=gettext_lazy("Reason"), choices=Report.Reason.choices, widget=forms.RadioSelect
    )
    note = forms.CharField(
        label=gettext_lazy("What happened?"),
        help_text=format_lazy(
            gettext_lazy("Up to {limit} characters. A link to the match helps."), limit=MAX_NOTE
        ),
        max_length=MAX_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )


@require_safe
def leaderboards(request: HttpRequest) -> HttpResponse:
    ladder = ladder_named(request.GET.get("ladder", next(iter(LADDERS))))
    page = page_numbered(request.GET.get("page", "1"))
    listed, more = leaders(ladder, page)
    rating = place = None
    if request.user.is_authenticated:
        rating = request.user.ratings.filter(ladder=ladder.name).first()
        place = place_of(request.user, rating)
    context = {
        "ladders": LADDERS.values(),
        "ladder": ladder,
        "leaders": listed,
        "previous_page": page - 1,
        "next_page": more and page + 1,
        "rating": rating,
        "place": place,
        "needed": still_needed(rating),
        "can_queue": not (request.user.is_authenticated and request.user.is_bot)
        and MatchTarget.objects.filter(game=ladder.game.name, enabled=True, ranked=True).exists(),
    }
    return render(request, "profiles/leaderboards.html", context)


@require_safe
def profile(request: HttpRequest, username: str) -> HttpResponse:
    player = _player_named(username)
    own = request.user == player
    by_ladder = careers(player, with_private=own)
    busiest = max(by_ladder.values(), key=lambda each: (each.rating is not None, each.record.matches))
    career = by_ladder[ladder_named(request.GET.get("ladder", busiest.ladder.name)).name]
    context = {
        "player": player,
        "own": own,
        "careers": by_ladder.values(),
        "record": WinsAndLosses.of([totals for each in by_ladder.values() for totals in each.totals]),
        "career": career,
        "place": place_of(player, career.rating),
        "needed": still_needed(career.rating),
        **_rating_chart(player, career, with_private=own),
        "rivals": opponents.main_rivals(player, with_private=own),
        "recent": opponents.recent_public_matches(player),
        "panels": panels_for(request, player),
        "is_here": not own and _is_seen_here(player, by=request.user.pk),
    }
    if request.user.is_authenticated and not own:
        context["between"] = opponents.between(request.user, player)
        context["blocked"] = request.user.blocks.filter(blocked=player).exists()
        context["is_followed"] = request.user.follows.filter(followed=player).exists()
    return render(request, "profiles/profile.html", context)


@post_only
@account_required
def follow(request: HttpRequest, username: str) -> HttpResponse:
    player = _someone_else(request, username)
    with showing_refusals(request):
        following.follow(follower=user_of(request), followed=player)
        messages.success(request, _("You now follow %(name)s.") % {"name": player})
    return _back(request, player)


@post_only
@account_required
def unfollow(request: HttpRequest, username: str) -> HttpResponse:
    player = _someone_else(request, username)
    following.unfollow(follower=user_of(request), followed=player)
    messages.success(request, _("You no longer follow %(name)s.") % {"name": player})
    return _back(request, player)


@post_only
@login_required
def block(request: HttpRequest, username: str) -> HttpResponse:
    player = _someone_else(request, username)
    with showing_refusals(request):
        blocks.block(blocker=user_of(request), blocked=player)
        messages.success(request, _("You have blocked %(name)s.") % {"name": player})
    return redirect("profiles:profile", player.username)


@post_only
@login_required
def unblock(request: HttpRequest, username: str) -> HttpResponse:
    player = _someone_else(request, username)
    blocks.unblock(blocker=user_of(request), blocked_id=player.pk)
    messages.success(request, _("You no longer block %(name)s.") % {"name": player})
    return redirect("profiles:profile", player.username)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def report(request: HttpRequest, username: str) -> HttpResponse:
    player = _someone_else(request, username)
    page = reverse("profiles:profile", args=[player.username])
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_in(form):
            reporting.report(
                reporter=user_of(request),
                reported=player,
                page=uri_to_iri(page),
                evidence=_names_of(player) if form.cleaned_data["reason"] == Report.Reason.NAME else "",
                **form.cleaned_data,
            )
            messages.success(request, _("Thank you. The staff will look into your report."))
            return redirect(page)
    return render(request, "profiles/report.html", {"player": player, "form": form})


def _names_of(player: User) -> str:
    """As they are now, since the player can change one before staff look."""
    return f"{player.display_name} @{player.username}".strip()


def _back(request: HttpRequest, player: User) -> HttpResponse:
    page = request.POST.get("next", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, None)
    return redirect(page) if is_ours else redirect("profiles:profile", player.username)


def _is_seen_here(player: User, *, by: int | None) -> bool:
    return player.pk in presence.listed_here() and not (by and player.pk in kept_apart(by))


def _player_named(username: str) -> User:
    if "\0" in username:  # PostgreSQL refuses even to look for it
        raise Http404
    return get_object_or_404(User.named(username), is_deleted=False, application=None)


def _someone_else(request: HttpRequest, username: str) -> User:
    player = _player_named(username)
    if player == request.user:
        raise PermissionDenied
    return player


def _rating_chart(player: User, career: Career, *, with_private: bool) -> dict[str, Any]:
    if not (career.rating and (changes := rating_changes(player, career.ladder, with_private=with_private))):
        return {}
    ratings = [changes[0][1].shown_before, *(change.shown_after for _date, change in changes)]
    if ratings[-1] != career.rating.shown:  # after a match that is private, or not counted yet
        ratings.append(career.rating.shown)
    return {"chart": chart_of(ratings), "changes": changes}
