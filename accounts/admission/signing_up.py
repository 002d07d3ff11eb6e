"""By which way somebody may make an account, and what an applicant sees afterwards."""

import re
from dataclasses import dataclass

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.admission.models import (
    APPLICATION_KEPT_FOR,
    KEY_PATTERN,
    MAX_INTRODUCTION,
    Application,
    InvitationLink,
)
from accounts.mail import has_mail_server
from accounts.models import User
from accounts.site.current import current_site
from accounts.site.models import SiteSettings
from common.refusals import Refusal

SignUp = SiteSettings.SignUp

_SESSION_KEY = "invitation"
_SALT = "accounts.admission.answer"


@dataclass(frozen=True)
class WayIn:
    invitation: InvitationLink | None = None
    needs_approval: bool = False
    #: Why the invitation that they came with does not count.
    problem: str = ""

    def use_invitation(self) -> None:
        """In the transaction that saves the user, so that a sign-up that fails uses nothing."""
        if self.invitation and not self.invitation.use():
            raise Refusal("forbidden", _problem_with(_find(self.invitation.key)))


def way_in(request: HttpRequest) -> WayIn:
    """Raises a Refusal if there is none. An invitation is remembered, for whoever looks around first."""
    policy = current_site().sign_up
    if policy == SignUp.OPEN:
        return WayIn()
    problem = ""
    if key := request.GET.get("invitation") or request.session.get(_SESSION_KEY):
        invitation = _find(key)
        if not (problem := _problem_with(invitation)):
            request.session[_SESSION_KEY] = key
            return WayIn(invitation)
    if policy == SignUp.APPROVAL:
        return WayIn(needs_approval=True, problem=problem)
    raise Refusal("forbidden", problem)


def _find(key: str) -> InvitationLink | None:
    """A link that was copied from a sentence may have its full stop."""
    found = re.match(KEY_PATTERN, key.strip().lower())
    return InvitationLink.objects.filter(key=found[0]).first() if found else None


def _problem_with(invitation: InvitationLink | None) -> str:
    if invitation is None:
        return _("That invitation has been withdrawn, or its link is incomplete.")
    if invitation.is_used_up:
        return _("That invitation has been used. If it was you, log in.")
    return _("That invitation has expired.") if invitation.has_expired else ""


def introduction_field() -> forms.Field:
    return forms.CharField(
        label=_("Who are you? (optional)"),
        help_text=_("So that the staff know you. Only they see it. Up to %(most)s characters.")
        % {"most": MAX_INTRODUCTION},
        max_length=MAX_INTRODUCTION,
        required=False,
    )


def to_the_answer(application: Application) -> HttpResponse:
    """For an applicant who has just given their password. Approval ends a guest's session: hence a key."""
    key = signing.dumps([application.user_id, application.guest_id], salt=_SALT)
    return redirect(reverse("account_application", query={"key": key}))


@require_safe
@never_cache
def answer(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("lobby:home")
    try:
        accounts = signing.loads(request.GET.get("key", ""), salt=_SALT, max_age=APPLICATION_KEPT_FOR)
    except signing.BadSignature:
        return redirect("account_login")
    application = Application.objects.filter(user=accounts[0]).first()
    members = User.objects.filter(pk__in=accounts, is_active=True, is_guest=False)
    if not (application or members.exists()):
        return redirect("account_login")
    context = {
        "application": application,
        "days": APPLICATION_KEPT_FOR.days,
        "will_be_mailed": application and application.user.pending_email and has_mail_server(),
    }
    return render(request, "admission/answer.html", context)
