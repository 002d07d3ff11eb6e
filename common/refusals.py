"""How the site says no: a code for programs, a translated message for people, and their form over HTTP."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, JsonResponse

P = ParamSpec("P")

#: Any other code is a 400.
STATUSES = {
    "unauthorized": 401,
    "forbidden": 403,
    "blocked": 403,
    "guest": 403,
    "secret": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "full": 409,
    "over": 409,
    "not_over": 409,
    "not_finished": 409,
    "not_your_turn": 409,
    "stale": 409,
    "altered": 409,
    "too_large": 413,
    "rate_limited": 429,
    "too_many": 429,
    "too_many_tables": 429,
    "busy": 503,
}


class Refusal(Exception):
    def __init__(self, code: str, message: str, *, retry_after: int = 0) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        #: In seconds, where it is known that waiting will help.
        self.retry_after = retry_after


def json_error(refusal: Refusal) -> JsonResponse:
    body = {"code": refusal.code, "message": refusal.message}
    response = JsonResponse(body, status=STATUSES.get(refusal.code, 400))
    if refusal.code == "unauthorized":
        response["WWW-Authenticate"] = "Bearer"
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and is shown on the next page."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)


@contextmanager
def refusals_in(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block, and becomes one of the form's errors."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, refusal.message)


def why_refused(check: Callable[P, object], /, *args: P.args, **kwargs: P.kwargs) -> str:
    """The message with which a check refuses, or "" if it passes."""
    try:
        check(*args, **kwargs)
    except Refusal as refusal:
        return refusal.message
    return ""
