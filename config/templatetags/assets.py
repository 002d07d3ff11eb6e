"""Links a page to its scripts, and to whichever files its game has."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

from accounts.site.current import last_known_site

register = template.Library()

_IMPORT = re.compile(r'^(?:import|export) \{[^}]*\} from "([^"]+)";$', re.MULTILINE)


@register.filter
@cache
def game_file(game: str, name: str) -> str:
    """The static path of a file in a game's folder, or "" if the game does without it."""
    path = f"games/{game}/{name}"
    return path if finders.find(path) else ""


@register.simple_tag
@cache
def stylesheet(path: str) -> str:
    return format_html('<link rel="stylesheet" href="{}">', static(path)) if path else ""


@register.simple_tag
def translated_file(route: str) -> str:
    """The address under which a file in this language is kept, by the web process and by browsers."""
    return f"{reverse(route)}?{get_language()[:2]}-{settings.STATIC_VERSION}"


@register.simple_tag
def club_file(route: str) -> str:
    """Likewise, for one that has the club's name or logo in it."""
    return translated_file(route) + last_known_site().look


#: For the pages that are drawn with no request, and so with no context processors.
register.simple_tag(last_known_site)


@register.simple_tag
@cache
def module(path: str, *imported_later: str) -> str:
    """Run a module. All that it imports is fetched at once, and not one layer of imports after another."""
    needed = _with_imports(path, *filter(None, imported_later))[1:]
    links = format_html_join("", '<link rel="modulepreload" href="{}">', ([static(each)] for each in needed))
    return format_html('{}<script type="module" src="{}"></script>', links, static(path))


def _with_imports(*paths: str) -> list[str]:
    found = list(paths)
    for path in found:  # which grows meanwhile
        for relative in _IMPORT.findall(Path(str(finders.find(path))).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
            if imported not in found:
                found.append(imported)
    return found
