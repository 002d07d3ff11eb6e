"""Who is calling: a program with a token, or one of our own pages with its cookie."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost, PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.utils.translation import get_language_from_request

from accounts.models import User
from accounts.tokens import user_for_token


@dataclass(frozen=True, slots=True)
class Caller:
    user_id: int | None
    language: str


def identify(scope: Mapping[str, Any]) -> Caller:
    """Who is opening a socket. Raises PermissionDenied for a bad token, and for a page of another site."""
    request = ASGIRequest({**scope, "method": "GET", "scheme": "http"}, BytesIO())
    user = bearer(request) or _page_user(request)
    return Caller(user.pk if user else None, get_language_from_request(request))


def bearer(request: HttpRequest) -> User | None:
    """The owner of the request's token, if it has one. Raises PermissionDenied for a bad one."""
    if "Authorization" not in request.headers:
        return None
    scheme, _, token = request.headers["Authorization"].partition(" ")
    user = user_for_token(token.strip()) if scheme.lower() == "bearer" else None
    if user is None:
        raise PermissionDenied
    return user


def _page_user(request: HttpRequest) -> User | None:
    origin = request.headers.get("Origin")
    if origin is None:
        return None  # a program; every browser says where its page came from
    if not _is_ours(origin, request):
        raise PermissionDenied
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user = get_user(request)
    return user if isinstance(user, User) else None


def _is_ours(origin: str, request: HttpRequest) -> bool:
    """The port counts: cookies ignore it, so another service on this host would be sent ours."""
    try:
        return origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == request.get_host()
    except (DisallowedHost, ValueError):
        return False
