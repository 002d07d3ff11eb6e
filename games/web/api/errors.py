"""Every refused request gets a 4xx status and {"code", "message"}."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from common.refusals import Refusal, json_error

#: The routes whose bodies are a socket's messages, and so are refused with its code.
_MESSAGES = ("ready", "move")


def malformed(request: HttpRequest) -> str:
    """The code for a request that can't be read."""
    route = request.resolver_match and request.resolver_match.url_name
    return "bad_message" if route in _MESSAGES else "bad_request"


def install(api: NinjaAPI) -> None:
    @api.exception_handler(Refusal)
    def refused(request: HttpRequest, refusal: Refusal) -> JsonResponse:
        return json_error(refusal)

    @api.exception_handler(AuthenticationError)
    def unknown(request: HttpRequest, error: AuthenticationError) -> JsonResponse:
        return json_error(
            Refusal("unauthorized", _("This needs a token: send “Authorization: Bearer TOKEN”."))
        )

    @api.exception_handler(HttpError)
    def unreadable(request: HttpRequest, error: HttpError) -> JsonResponse:
        if isinstance(error.__cause__, Refusal):
            return json_error(error.__cause__)
        return json_error(Refusal(malformed(request), _("The body is not valid JSON.")))

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> JsonResponse:
        return json_error(Refusal(malformed(request), _what_is_wrong(error.errors[0]["loc"])))


def _what_is_wrong(location: Sequence[str | int]) -> str:
    match location:
        case ("query", *_rest, name):
            return _("“%(field)s” can't have that value.") % {"field": name}
        case ("body", "body", "cut"):
            return _("A cut is up to 64 ASCII letters and digits.")
    # Without the names of the shapes that were tried, which pydantic puts among the keys.
    field = ".".join(str(key) for key in location[2:] if not str(key)[0].isupper()) or "body"
    return _("“%(field)s” is missing or has the wrong type.") % {"field": field[:60]}


class UnknownRouteMiddleware(MiddlewareMixin):
    """Gives the same shape to the refusals that are made before any route of ours runs."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not request.path.startswith("/api/") or isinstance(response, JsonResponse):
            return response
        if response.status_code == 404:
            return json_error(Refusal("not_found", _("There is no such route.")))
        if response.status_code == 405:
            refused = json_error(Refusal("method_not_allowed", _("This route does not take that method.")))
            refused["Allow"] = response["Allow"]
            return refused
        return response
