"""Finding people: by name, among those who are here, and among those whom one follows."""

from collections.abc import Iterable
from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.db.models import Case, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import presence
from accounts.callers import user_of
from accounts.decorators import account_required, post_only
from accounts.following import findable_by, followed_by
from accounts.models import User
from accounts.names import NAME_LENGTH, fold, skeleton
from common.addresses import network_of
from common.queries import among
from common.ratelimit import MINUTE, Rate, too_often_page
from common.refusals import Refusal

MAX_FOUND = 20
MAX_HERE = 50
SEARCHES = Rate("searches", 30, MINUTE, _("You can search for players %(limit)s times a minute."))


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("Player name"),
        required=False,
        max_length=NAME_LENGTH,
        widget=forms.SearchInput({"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}),
    )

    def clean_q(self) -> list[str]:
        """Word by word, so that "@Ana María" finds ana_maria."""
        return fold(self.cleaned_data["q"]).replace("@", " ").split()


class Row(NamedTuple):
    player: User
    is_here: bool
    is_followed: bool


@require_safe
@never_cache
def players(request: HttpRequest) -> HttpResponse:
    form, others, here = SearchForm(request.GET), findable_by(request.user.pk), presence.listed_here()
    followed = _by_name(followed_by(request.user)) if request.user.is_authenticated else []
    followed_ids = {each.pk for each in followed}

    def rows(users: Iterable[User]) -> list[Row]:
        return [Row(each, each.pk in here, each.pk in followed_ids) for each in users]

    context: dict[str, object] = {"form": form}
    if form.is_valid() and (words := form.cleaned_data["q"]):
        try:
            SEARCHES.spend(request.user.pk or network_of(request))
        except Refusal as refusal:
            return too_often_page(request, refusal)
        found = rows(_matching(others, words)[: MAX_FOUND + 1])
        context |= {"searched": True, "found": found[:MAX_FOUND], "has_more": len(found) > MAX_FOUND}
    else:
        strangers = others.filter(pk__in=among(here.keys() - followed_ids)).order_by("folded_name")
        context["followed"] = sorted(rows(followed), key=lambda row: not row.is_here)
        context["here"] = rows(_by_name(strangers[:MAX_HERE]))
    return render(request, "profiles/players.html", context)


@post_only
@account_required
def choose_presence(request: HttpRequest) -> HttpResponse:
    hidden = request.POST.get("hidden") == "yes"
    presence.set_hidden(user_of(request), hidden=hidden)
    messages.success(request, gettext("Your choice is saved."))
    return redirect("profiles:players")


def _by_name(users: Iterable[User]) -> list[User]:
    return sorted(users, key=lambda user: fold(str(user)))


def _matching(users: QuerySet[User], words: list[str]) -> QuerySet[User]:
    """Names that begin with the first word come first, and so the very name before all."""
    found = users.filter(
        *(Q(folded_name__contains=word) | Q(display_skeleton__contains=skeleton(word)) for word in words)
    )
    closeness = Case(
        When(Q(folded_name=words[0]) | Q(display_skeleton=skeleton("".join(words))), then=0),
        When(
            Q(folded_name__startswith=words[0]) | Q(display_skeleton__startswith=skeleton(words[0])), then=1
        ),
        default=2,
    )
    return found.order_by(closeness, "folded_name")
