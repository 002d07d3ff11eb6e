"""What the views that act and then go back have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.ratelimit import MINUTE, Rate
from common.refusals import Refusal

INVITATIONS = Rate(
    "entry-invitations", 20, 10 * MINUTE, _("You can send 20 invitations in 10 minutes. Wait a little.")
)


def user_of(request: HttpRequest) -> User:
    return cast(User, request.user)


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)
