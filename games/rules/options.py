"""Checks a table's options against the choices that its game declares."""

from collections.abc import Sequence
from dataclasses import dataclass

from common.types import Json
from games.rules.errors import BadOptions
from games.rules.game import Option
from games.rules.plain import is_int, quoted, same
from games.rules.wording import gettext_noop

_SEAT_LABELS = {
    2: gettext_noop("2 players"),
    3: gettext_noop("3 players"),
    4: gettext_noop("4 players"),
    5: gettext_noop("5 players"),
}


@dataclass(frozen=True, slots=True)
class TableOptions:
    """What every game's checked options start with."""

    seats: int

    def right_of(self, seat: int) -> int:
        return (seat + 1) % self.seats


def seats_option(*, most: int) -> Option:
    return Option("seats", gettext_noop("Players"), {n: _SEAT_LABELS[n] for n in range(2, most + 1)})


def check_options(given: object, choices: Sequence[Option], *, default_target: int) -> Json:
    """Every option of the game, as given or else at its default."""
    if given is None:
        given = {}
    if not isinstance(given, dict):
        raise BadOptions(gettext_noop("The options must be a JSON object."))
    defaults = {option.name: option.default for option in choices} | {"target": default_target}
    for name in given:
        if name not in defaults:
            raise BadOptions(
                gettext_noop("There is no option %(name)s. The options are: %(known)s."),
                name=quoted(name),
                known=", ".join(defaults),
            )
    options: Json = defaults | given
    for option in choices:
        if not any(same(options[option.name], choice) for choice in option.choices):
            raise BadOptions(
                gettext_noop("The option “%(name)s” must be one of: %(choices)s."),
                name=option.name,
                choices=", ".join(map(quoted, option.choices)),
            )
    if not is_int(options["target"]) or options["target"] < 1:
        raise BadOptions(gettext_noop("The option “target” must be a whole number, 1 or more."))
    return options
