"""Asking to join, and the staff's answer."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from allauth.account.adapter import get_adapter
from django.db import transaction
from django.db.models import F, ProtectedError, Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import mail
from accounts.admission.models import APPLICATION_KEPT_FOR, Application
from accounts.admission.notifications import DECIDES
from accounts.models import User
from accounts.notifications.inbox import clear, notify
from accounts.notifications.staff import staff_with
from accounts.personal_data import deleting_account, exported
from accounts.preferences import as_read_by
from common.links import site_link
from common.refusals import Refusal

_ABOUT = "applications"
#: What a guest takes over from the account that they applied with.
_CHOSEN_AT_SIGN_UP = ("username", "password", "pending_email")


def apply(user: User, *, guest: User | None, introduction: str) -> None:
    """In the transaction that saves the inactive `user`."""
    Application.objects.create(user=user, guest=guest, introduction=introduction)
    url = reverse("admin:admission_application_changelist")
    notify(staff_with(DECIDES), "application", about=_ABOUT, url=url, facts={})


@transaction.atomic
def approve(application_id: int) -> User:
    """Gives the new member."""
    application = _locked(Application.objects.filter(pk=application_id))
    member = application.user
    guests = User.objects.filter(pk=application.guest_id or 0, is_guest=True, is_active=True)
    application.delete()
    if guest := guests.select_for_update(no_key=True).first():
        for name in _CHOSEN_AT_SIGN_UP:
            setattr(guest, name, getattr(member, name))
        member.delete()
        member = guest
    member.is_guest, member.is_active = False, True
    member.save()
    _clear_if_none_waits()
    return member


@transaction.atomic
def refuse(application_id: int) -> User:
    application = _locked(Application.waiting().filter(pk=application_id))
    application.refused = True
    application.save(update_fields=["refused"])
    _clear_if_none_waits()
    return application.user


def mail_the_answer(user: User) -> bool:
    """Whether there was a way to. Raises OSError if the mail server fails.

    They could not log in to confirm their address, so this goes to an unconfirmed one.
    """
    if not (user.pending_email and mail.has_mail_server()):
        return False
    link = site_link(reverse("account_confirm_email", args=[mail.keys.make_token(user)]))
    letter = "admission/email/approved" if user.is_active else "admission/email/refused"
    with as_read_by(user):
        get_adapter().send_mail(letter, user.pending_email, {"user": user, "link": link})
    return True


def forget_expired() -> None:
    expired = Application.objects.filter(created_at__lt=timezone.now() - APPLICATION_KEPT_FOR)
    for key in list(expired.values_list("pk", flat=True)):
        with suppress(Refusal, ProtectedError), transaction.atomic():
            application = _locked(expired.filter(pk=key))
            # One who has logged in was let in some other way, such as from a shell.
            was_let_in = application.user.is_active or application.user.last_login
            (application if was_let_in else application.user).delete()
            _clear_if_none_waits()


def _locked(applications: QuerySet[Application]) -> Application:
    if application := applications.select_for_update().first():
        return application
    raise Refusal("altered", _("That request has already been answered."))


def _clear_if_none_waits() -> None:
    if not Application.waiting().exists():
        clear(_ABOUT)


@receiver(deleting_account)
def _withdraw(user: User, **signal: object) -> None:
    Application.objects.filter(user=user).delete()


@exported("requests_to_join")
def _applications(user: User) -> Iterable[Mapping[str, Any]]:
    own = Application.objects.filter(Q(user=user) | Q(guest=user)).order_by("pk")
    return own.values("introduction", "refused", "created_at", name=F("user__username"))
