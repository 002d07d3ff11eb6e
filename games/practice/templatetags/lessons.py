from django import template

from games.matches.output.describe import game_title
from games.rules.catalog import GAMES
from games.rules.lesson import lesson_of

register = template.Library()


@register.simple_tag
def lesson_titles() -> dict[str, str]:
    """The games that have a guided game, by name."""
    return {name: game_title(name) for name in GAMES if lesson_of(name)}
