"""The OpenAPI document, with the socket added under `x-socket`."""

from typing import Any

from django.utils.translation import gettext_noop
from ninja import NinjaAPI
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema
from ninja.operation import Operation
from pydantic.json_schema import models_json_schema

from games.web.api.schemas import socket

_OUTCOMES = {
    400: gettext_noop("`bad_request`, `bad_options`, `bad_bots` or `bad_clock`."),
    401: gettext_noop("`unauthorized`: the token is missing or not valid."),
    403: gettext_noop("`forbidden`, or `blocked` if there is a block between you and someone seated."),
    404: gettext_noop("`not_found`: there is no such match."),
    409: gettext_noop("The table is `full`, or the match is `over` or `not_over`."),
    413: gettext_noop("`too_large`: the body is over the limit."),
    429: gettext_noop("`rate_limited`, with `Retry-After` in seconds, or `too_many_tables`."),
}
_OUTCOMES_OF_PLAY = _OUTCOMES | {
    400: gettext_noop("`bad_message` or `illegal_move`, as on the socket."),
    403: gettext_noop("`forbidden`: a login cookie came without the CSRF token."),
    409: gettext_noop("`stale` or `not_your_turn`, as on the socket."),
}
#: The tag of the routes that do what the socket does.
PLAY = "play"


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods after it, so it must not follow the module's path."""
        return f"games_api_routes_{operation.view_func.__name__}"

    def get_openapi_schema(self, **arguments: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(**arguments)
        models = [model for messages in socket.MESSAGES.values() for model in messages]
        references, found = models_json_schema(
            [(model, "validation") for model in models], ref_template=REF_TEMPLATE
        )
        document["components"]["schemas"] |= found["$defs"]
        for schema in document["components"]["schemas"].values():
            for field in schema["properties"].values():
                # A default only marks a key that may be missing.
                field.pop("default", None)
        for operations in document["paths"].values():
            for operation in operations.values():
                outcomes = _OUTCOMES_OF_PLAY if PLAY in operation.get("tags", ()) else _OUTCOMES
                for status, answer in operation["responses"].items():
                    answer["description"] = outcomes.get(status, gettext_noop("Done."))
        document["x-socket"] = {"path": socket.PATH} | {
            way: [references[model, "validation"] | {"description": text} for model, text in messages.items()]
            for way, messages in socket.MESSAGES.items()
        }
        return document
