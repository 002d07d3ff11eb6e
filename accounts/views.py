from typing import cast

from allauth.account import views as allauth
from django.db import IntegrityError
from django.http import HttpResponse

from accounts.forms import SignupForm
from accounts.models import NAME_TAKEN, User


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: SignupForm) -> HttpResponse:
        try:
            return cast(HttpResponse, super().form_valid(form))
        except IntegrityError:
            # Hashing a password takes long enough for a double tap to pass the check of the name twice.
            if not User.named(form.cleaned_data["username"]).exists():
                raise
            form.add_error("username", NAME_TAKEN)
            return cast(HttpResponse, self.form_invalid(form))
