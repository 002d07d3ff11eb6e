"""Who is calling: a program with a token, or one of our own pages with its cookie."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from io import BytesIO
from typing import Any, cast
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.core.exceptions import DisallowedHost, PermissionDenied
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from accounts.models import Token, User
from accounts.preferences import language_for
from accounts.site.current import current_site
from accounts.tokens import find_token
from common.queries import fetch_among

_SESSIONS = f"SELECT session_key FROM {Session._meta.db_table} WHERE session_key IN"
_ACTIVE_USERS = (
    f"SELECT id, is_guest, password, suspensions FROM {User._meta.db_table} WHERE is_active AND id IN"
)


@dataclass(frozen=True, slots=True)
class Caller:
    user_id: int | None
    language: str
    # What let them in: a token, or a session and the hash that it was signed with.
    token_id: int | None = None
    session_key: str | None = None
    session_hash: str = ""


def user_of(request: HttpRequest) -> User:
    """In a view that lets no visitor in."""
    return cast(User, request.user)


def handshake(scope: Mapping[str, Any]) -> HttpRequest:
    return ASGIRequest({**scope, "method": "GET", "scheme": "http"}, BytesIO())


def identify(scope: Mapping[str, Any]) -> Caller:
    """Who is opening a socket. Raises PermissionDenied for a bad token, and for a page of another site."""
    request = handshake(scope)
    if token := bearer(request):
        return Caller(token.user_id, language_for(None, request), token_id=token.pk)
    if user := _page_user(request):
        key, signed = request.session.session_key, user.get_session_auth_hash()
        return Caller(user.pk, language_for(user, request), session_key=key, session_hash=signed)
    return Caller(None, language_for(None, request))


def shut_out(callers: Collection[Caller]) -> set[Caller]:
    """Those who would no longer be let in as who they are. Three queries at most, for any number."""
    site = current_site()
    visitors = {caller for caller in callers if site.members_only and not caller.user_id}

    programs = {caller for caller in callers if caller.token_id}
    tokens = Token.objects.filter(pk__in={caller.token_id for caller in programs}, user__is_active=True)
    owners = tokens.values_list("pk", "user__is_guest")
    token_ids = {token_id for token_id, is_guest in owners if site.allows_guests or not is_guest}

    pages = {caller for caller in callers if caller.session_key}
    keys = {key for (key,) in fetch_among(_SESSIONS, {caller.session_key for caller in pages})}
    users = fetch_among(_ACTIVE_USERS, {caller.user_id for caller in pages})
    hashes = {
        user_id: _session_hash(*secrets)
        for user_id, is_guest, *secrets in users
        if site.allows_guests or not is_guest
    }

    return (
        visitors
        | {caller for caller in programs if caller.token_id not in token_ids}
        | {
            caller
            for caller in pages
            if caller.session_key not in keys or hashes.get(caller.user_id or 0) != caller.session_hash
        }
    )


@lru_cache(maxsize=8192)
def _session_hash(password: str, suspensions: int) -> str:
    return User(password=password, suspensions=suspensions).get_session_auth_hash()


def bearer(request: HttpRequest) -> Token | None:
    """The request's token, if it has one. Raises PermissionDenied for a bad one."""
    if "Authorization" not in request.headers:
        return None
    if known := getattr(request, "token", None):
        return cast(Token, known)
    scheme, _, text = request.headers["Authorization"].partition(" ")
    token = find_token(text.strip()) if scheme.lower() == "bearer" else None
    if token is None or not _counts(token.user):
        raise PermissionDenied
    request.token = token  # type: ignore[attr-defined]
    return token


def _page_user(request: HttpRequest) -> User | None:
    origin = request.headers.get("Origin")
    if origin is None:
        return None  # a program; every browser says where its page came from
    if not _is_ours(origin, request):
        raise PermissionDenied
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user = get_user(request)
    return user if isinstance(user, User) and _counts(user) else None


def _counts(user: User) -> bool:
    return not user.is_guest or current_site().allows_guests


def _is_ours(origin: str, request: HttpRequest) -> bool:
    """The port counts: cookies ignore it, so another service on this host would be sent ours."""
    try:
        return origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == request.get_host()
    except (DisallowedHost, ValueError):
        return False
