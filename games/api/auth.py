"""Who a request is from. A bad token is refused even where none is needed."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from accounts.callers import bearer
from accounts.models import User
from games.matches.refusals import Refusal


class Token(HttpBearer):
    def __call__(self, request: HttpRequest) -> User | None:
        return self.authenticate(request, "")

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        try:
            found = bearer(request)
        except PermissionDenied:
            raise Refusal("unauthorized", _("That token is not valid.")) from None
        if found is None:
            return None
        request.user = found.user
        return found.user


def cookie(request: HttpRequest) -> bool:
    if request.user.is_authenticated and check_csrf(request):
        raise Refusal("forbidden", _("A request with a login cookie needs the page's CSRF token."))
    return request.user.is_authenticated


def visitor(request: HttpRequest) -> bool:
    return True


USERS = [Token(), cookie]
ANYONE = [Token(), visitor]


def caller(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user
