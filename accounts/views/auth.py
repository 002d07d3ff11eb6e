import logging
from functools import wraps
from typing import Any, cast

from allauth.account import views as allauth
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts import mail
from accounts.admission.signing_up import introduction_field, way_in
from accounts.decorators import View
from accounts.forms.auth import ResetPasswordForm, SignupForm
from accounts.mail import has_mail_server
from accounts.models import NAME_TAKEN, User
from common.refusals import Refusal

logger = logging.getLogger(__name__)


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            if not request.user.is_authenticated:  # allauth sends the others on
                request.way_in = way_in(request)  # type: ignore[attr-defined]
            return cast(HttpResponse, super().dispatch(request, *args, **kwargs))
        except Refusal as refusal:
            context = {"problem": refusal.message, "redirect_field_value": self.get_next_url()}
            status = 403 if request.method == "POST" else 200
            return render(request, "admission/invitation_needed.html", context, status=status)

    def get_form(self, form_class: type[SignupForm] | None = None) -> SignupForm:
        form: SignupForm = super().get_form(form_class)
        if self.request.way_in.needs_approval:
            form.fields["introduction"] = introduction_field()
        return form

    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            response: HttpResponse = super().form_valid(form)
        except IntegrityError:
            # Hashing a password takes long enough for a double tap to pass the check of the name twice.
            if not User.known_as(form.cleaned_data["username"]).exists():
                raise
            form.add_error("username", NAME_TAKEN)
            return cast(HttpResponse, self.form_invalid(form))
        if self.user.is_active and form.pending_email and has_mail_server():
            mail.send_link(self.request, self.user)
        return response


def needs_mail(view: View) -> View:
    """For the pages of a reset by mail. With no mail server, they say whom to ask instead."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return view(request) if has_mail_server() else render(request, "account/password_reset_no_mail.html")

    return guarded


class PasswordResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: ResetPasswordForm) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except OSError as error:
            logger.error("Can't send mail through EMAIL_URL: %r", error)
            message = _("This site can't send mail just now. Try again later, or ask whoever runs it.")
            form.add_error(None, message)
            return cast(HttpResponse, self.form_invalid(form))
