"""What a page links to among the static files."""

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static

register = template.Library()


@register.simple_tag
def game_static(game: str, name: str) -> str:
    """The address of a file in a game's static folder, or "" if the game does without it."""
    path = f"games/{game}/{name}"
    return static(path) if finders.find(path) else ""
