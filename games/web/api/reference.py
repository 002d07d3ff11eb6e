"""The API's page for people, drawn on the server from the OpenAPI document.

ninja's own page is in English alone, leaves out the socket, and breaks the content policy.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from common.types import Json
from games.rules.catalog import GAMES
from games.web.api.routes import api


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    shape: SafeString
    text: SafeString
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    text: SafeString
    needs_token: bool
    body: SafeString | None
    query: list[Definition]
    answers: list[Definition]


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    schemas, socket = document["components"]["schemas"], document["x-socket"]
    context = {
        "site": request.build_absolute_uri("/").rstrip("/"),
        "first_game": next(iter(GAMES)),
        "routes": list(_routes(document)),
        "socket": socket["path"],
        "sent": [_message(each, schemas) for each in socket["send"]],
        "received": [_message(each, schemas) for each in socket["receive"]],
        "options": {name: list(_options(name)) for name in GAMES},
        "shapes": {name: list(_fields(schema)) for name, schema in sorted(schemas.items())},
    }
    return render(request, "api/reference.html", context)


def _routes(document: Json) -> Iterator[Route]:
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            answers = sorted(operation["responses"].items())
            yield Route(
                method=method.upper(),
                path=path,
                text=_text(operation),
                needs_token={} not in operation["security"],
                body=_content(operation["requestBody"]) if "requestBody" in operation else None,
                query=[
                    Definition(f"?{each['name']}=", _shape(each["schema"]), _text(each), optional=True)
                    for each in operation["parameters"]
                    if each["in"] == "query"
                ],
                answers=[
                    Definition(str(status), _content(answer), _text(answer)) for status, answer in answers
                ],
            )


def _message(reference: Json, schemas: Json) -> Definition:
    kind = schemas[_name(reference)]["properties"]["type"]["const"]
    return Definition(kind, _shape(reference), _text(reference))


def _fields(schema: Json) -> Iterator[Definition]:
    for name, field in schema["properties"].items():
        yield Definition(name, _shape(field), _text(field), optional=name not in schema.get("required", ()))


def _options(game_name: str) -> Iterator[Definition]:
    for option in GAMES[game_name].choices:
        text = ": ".join(gettext(part) for part in (option.label, option.hint) if part)
        yield Definition(option.name, _shape({"enum": option.choices}), escape(text))
    text = gettext("One of those that the site has enabled.")
    yield Definition("target", _shape({"type": "integer"}), escape(text))


def _content(part: Json) -> SafeString:
    return _shape(part["content"]["application/json"]["schema"])


def _shape(schema: Json) -> SafeString:
    """A type, with a link to each shape that it names."""
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', _name(schema))
    if "allOf" in schema:
        return _shape(schema["allOf"][0])
    if "anyOf" in schema:
        return format_html_join(" | ", "{}", ([_shape(each)] for each in schema["anyOf"]))
    if "enum" in schema or "const" in schema:
        return escape(" | ".join(map(json.dumps, schema.get("enum") or [schema["const"]])))
    if schema["type"] == "array":
        return format_html("[{}]", _shape(schema["items"]))
    return escape(schema["type"])


def _name(reference: Json) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _text(part: Json) -> SafeString:
    """The description in the reader's language, with its Markdown code spans."""
    text = gettext(part["description"]) if "description" in part else ""
    return mark_safe(re.sub(r"`(.+?)`", r"<code>\1</code>", escape(text)))
