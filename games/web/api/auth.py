"""Who a request is from, and whether they ask too often. A bad token is refused even where none is needed."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from ninja.security import HttpBearer
from ninja.utils import check_csrf

from accounts.callers import bearer
from accounts.models import User
from common.addresses import network_of
from common.ratelimit import MINUTE, Rate
from common.refusals import Refusal

USER_REQUESTS = Rate(
    "api",
    30,
    MINUTE,
    gettext_lazy("Too many requests: the limit is %(limit)s a minute."),
    scaled_by="TABLES_PER_USER",
)
VISITOR_REQUESTS = Rate(
    "open-api",
    15,
    MINUTE,
    gettext_lazy("Too many requests from this network with no valid token: the limit is %(limit)s a minute."),
    scaled_by="PEOPLE_PER_ADDRESS",
)


def _count(request: HttpRequest, user_id: int | None) -> None:
    if user_id:
        USER_REQUESTS.spend(user_id)
    else:
        VISITOR_REQUESTS.spend(network_of(request))


class Token(HttpBearer):
    def __call__(self, request: HttpRequest) -> User | None:
        return self.authenticate(request, "")

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        try:
            found = bearer(request)
        except PermissionDenied:
            _count(request, None)
            raise Refusal("unauthorized", _("That token is not valid.")) from None
        if found is None:
            return None
        _count(request, found.user_id)
        request.user = found.user
        return found.user


def cookie(request: HttpRequest) -> bool:
    _count(request, request.user.pk)
    if request.user.is_authenticated and check_csrf(request):
        raise Refusal("forbidden", _("A request with a login cookie needs the page's CSRF token."))
    return request.user.is_authenticated


def visitor(request: HttpRequest) -> bool:
    _count(request, request.user.pk)
    return True


USERS = [Token(), cookie]
ANYONE = [Token(), visitor]
