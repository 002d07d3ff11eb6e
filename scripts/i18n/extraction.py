"""Find the translatable strings in Python, templates and JavaScript, and the part that each belongs to."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.jslexer import unquote_string
from django.utils.translation.template import templatize

from i18n.catalogues import Messages, Place, Unreadable, key_of

# For each function: whether a context comes first, and how many forms of the text follow.
FUNCTIONS = {
    "_": (False, 1),
    "gettext": (False, 1),
    "gettext_lazy": (False, 1),
    "gettext_noop": (False, 1),
    "ngettext": (False, 2),
    "ngettext_lazy": (False, 2),
    "pgettext": (True, 1),
    "pgettext_lazy": (True, 1),
    "npgettext": (True, 2),
    "npgettext_lazy": (True, 2),
}
PACKAGES = ("common", "config", "accounts", "tournaments", "games")
ALLAUTH_TEMPLATES = ("account", "allauth")
TEMPLATE_SUFFIXES = (".html", ".txt", ".svg", ".xml", ".json", ".webmanifest")

# Babel's own extractors lose calls inside f-strings, and inside template literals that nest or hold quotes.
_STRING = r"""u?(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|(?!\$\{)[^`\\])*`)"""
STRING = re.compile(_STRING, re.DOTALL)
ARGUMENT = re.compile(rf"\s*({_STRING}(?:\s*\+\s*{_STRING})*)\s*[,)]", re.DOTALL)
CALL = re.compile(rf"(?<![\w$])({'|'.join(FUNCTIONS)})\(")
COMMENT_LINE = re.compile(r"^[ \t]*(?://|/\*(?!.*\*/.*\S)|\* ).*", re.MULTILINE)

Call = tuple[str, list[str]]
"""A function's name, and its arguments up to the first that is not a literal string."""


def parts(root: Path) -> set[str]:
    return {"config", "accounts", "tournaments"} | {file.parent.name for file in root.glob("games/*/*.py")}


def part_of(file: Path, known: set[str]) -> str:
    top, folder = file.parts[:2]
    if top == "templates" and folder in ALLAUTH_TEMPLATES:
        return "accounts"
    part = folder if top in ("games", "templates") else top
    return part if part in known else "config"


def python_calls(source: str) -> Iterator[Call]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments) if name in FUNCTIONS:
                texts = []
                for argument in arguments:
                    if not (isinstance(argument, ast.Constant) and isinstance(argument.value, str)):
                        break
                    texts.append(argument.value)
                yield name, texts


def scanned_calls(source: str) -> Iterator[Call]:
    """The calls in JavaScript, or in what `templatize` leaves of a template."""
    for call in CALL.finditer(source):
        texts = []
        position = call.end()
        while argument := ARGUMENT.match(source, position):
            texts.append("".join(unquote(literal) for literal in STRING.findall(argument[1])))
            position = argument.end()
        yield call[1], texts


def unquote(literal: str) -> str:
    return str(ast.literal_eval(literal)) if literal.startswith("u") else unquote_string(literal)


def calls_in(file: Path) -> Iterator[Call]:
    if file.suffix == ".py":
        return python_calls(file.read_text("utf-8"))
    if file.suffix == ".js":
        return scanned_calls(COMMENT_LINE.sub("", file.read_text("utf-8")))
    return scanned_calls(templatize(file.read_text("utf-8")))


def messages_in(file: Path) -> Iterator[Message]:
    try:
        calls = list(calls_in(file))
    except (SyntaxError, UnicodeDecodeError) as error:
        raise Unreadable(f"{file}: {error}") from None
    for name, texts in calls:
        has_context, count = FUNCTIONS[name]
        english = texts[has_context : has_context + count]
        if len(english) == count and all(english):
            context = texts[0] if has_context else None
            yield Message(english[0] if count == 1 else tuple(english), context=context)


def sources(root: Path) -> Iterator[Path]:
    for package in PACKAGES:
        for file in sorted((root / package).rglob("*")):
            if file.suffix in (".py", ".js") and not {"migrations", "vendor"} & {
                *file.relative_to(root).parts
            }:
                yield file
    yield from (file for file in sorted((root / "templates").rglob("*")) if file.suffix in TEMPLATE_SUFFIXES)


def extract(root: Path) -> dict[Place, Messages]:
    known = parts(root)
    found: dict[Place, Messages] = defaultdict(dict)
    for file in sources(root):
        place = Place(
            part_of(file.relative_to(root), known), "djangojs" if file.suffix == ".js" else "django"
        )
        for message in messages_in(file):
            # An entry with a plural also answers for its singular.
            if message.pluralizable or key_of(message) not in found[place]:
                found[place][key_of(message)] = message
    return dict(found)
