"""A match's options in a few words, for lists and headings."""

from django.utils.translation import gettext

from common.types import Json
from games.matches.models import Match
from games.rules.catalog import GAMES


def game_title(name: str) -> str:
    return gettext(GAMES[name].title)


def describe_options(name: str, options: Json) -> str:
    """The number of seats, whatever else is not the default, and the target."""
    game = GAMES[name]
    unusual = [
        gettext(option.choices[options[option.name]])
        for option in game.choices
        if option.name == "seats" or options[option.name] != next(iter(option.choices))
    ]
    return " · ".join([*unusual, f"{gettext(game.target_label)}: {options['target']}"])


def describe(match: Match) -> str:
    return f"{game_title(match.game)} · {describe_options(match.game, match.options)}"
