"""Every refused request gets a 4xx status and {"code", "message"}."""

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from common.refusals import Refusal, json_error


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
        return json_error(Refusal("bad_request", _("The body is not valid JSON.")))

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> JsonResponse:
        field = ".".join(map(str, error.errors[0]["loc"][2:])) or "body"
        message = _("“%(field)s” is missing or has the wrong type.") % {"field": field[:60]}
        return json_error(Refusal("bad_request", message))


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
