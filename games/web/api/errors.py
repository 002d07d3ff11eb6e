"""Every refused request gets a 4xx status and {"code", "message"}."""

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from common.refusals import Refusal
from games.web.api.auth import TooOften

STATUSES = {
    "unauthorized": 401,
    "forbidden": 403,
    "blocked": 403,
    "guest": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "full": 409,
    "over": 409,
    "not_over": 409,
    "too_large": 413,
    "rate_limited": 429,
    "too_many_tables": 429,
}


def refuse(code: str, message: str) -> JsonResponse:
    response = JsonResponse({"code": code, "message": message}, status=STATUSES.get(code, 400))
    if code == "unauthorized":
        response["WWW-Authenticate"] = "Bearer"
    return response


def install(api: NinjaAPI) -> None:
    @api.exception_handler(Refusal)
    def refused(request: HttpRequest, refusal: Refusal) -> JsonResponse:
        return refuse(refusal.code, refusal.message)

    @api.exception_handler(TooOften)
    def too_often(request: HttpRequest, refusal: TooOften) -> JsonResponse:
        response = refuse(refusal.code, refusal.message)
        response["Retry-After"] = refusal.seconds
        return response

    @api.exception_handler(AuthenticationError)
    def unknown(request: HttpRequest, error: AuthenticationError) -> JsonResponse:
        return refuse("unauthorized", _("This needs a token: send “Authorization: Bearer TOKEN”."))

    @api.exception_handler(HttpError)
    def unreadable(request: HttpRequest, error: HttpError) -> JsonResponse:
        if isinstance(error.__cause__, Refusal):
            return refuse(error.__cause__.code, error.__cause__.message)
        return refuse("bad_request", _("The body is not valid JSON."))

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> JsonResponse:
        field = ".".join(map(str, error.errors[0]["loc"][2:])) or "body"
        return refuse(
            "bad_request", _("“%(field)s” is missing or has the wrong type.") % {"field": field[:60]}
        )


class UnknownRouteMiddleware(MiddlewareMixin):
    """Gives the same shape to the refusals that are made before any route of ours runs."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not request.path.startswith("/api/") or isinstance(response, JsonResponse):
            return response
        if response.status_code == 404:
            return refuse("not_found", _("There is no such route."))
        if response.status_code == 405:
            refusal = refuse("method_not_allowed", _("This route does not take that method."))
            refusal["Allow"] = response["Allow"]
            return refusal
        return response
