"""A match's options in a few words, for lists and headings."""

from django.utils.translation import gettext, ngettext

from common.types import Json
from games.bots.levels import LEVELS
from games.matches.models import AnyClock, Clock, Match, Seat, SlowClock
from games.rules.catalog import GAMES


def game_title(name: str) -> str:
    return gettext(GAMES[name].title)


def seat_name(seat: Seat) -> str:
    return seat.user.marked_name if seat.user else gettext(LEVELS.get(seat.bot, seat.bot))


def describe_options(name: str, options: Json) -> str:
    """The number of seats, whatever else is not the default, and the target."""
    game = GAMES[name]
    unusual = [
        gettext(option.choices[option.chosen(options)])
        for option in game.choices
        if option.name == "seats" or option.chosen(options) != option.default
    ]
    target = options["target"]
    return " · ".join(
        [*unusual, gettext("One hand") if target == 1 else f"{gettext(game.target_label)}: {target}"]
    )


def describe_clock(clock: AnyClock) -> str:
    match clock:
        case Clock(turn, reserve):
            return gettext("%(turn)s s a turn, %(reserve)s s in reserve") % {"turn": turn, "reserve": reserve}
        case SlowClock(days):
            return ngettext("%(days)s day a turn", "%(days)s days a turn", days) % {"days": days}
    return gettext("Untimed")


def describe_terms(match: Match) -> str:
    """Its options, and its clock unless that is a live one."""
    options = describe_options(match.game, match.options)
    return options if match.is_live else f"{options} · {describe_clock(match.clock)}"


def describe(match: Match) -> str:
    return f"{game_title(match.game)} · {describe_terms(match)}"
