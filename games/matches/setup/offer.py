"""Checks what someone asks of a new table against what the site has on offer."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from common.refusals import Refusal
from common.types import Json
from games.bots.levels import LEVELS
from games.matches.models import Clock, ClockPreset, MatchTarget
from games.matches.models.presets import RESERVE_SECONDS, TURN_SECONDS
from games.matches.rule_errors import refusing_as
from games.rules.catalog import game_named


def checked_options(game: str, given: object, *, ranked: bool) -> Json:
    """Every option of the game, with the staff's default for a target that was left out."""
    given = {} if given is None else given
    with refusing_as("bad_options"):
        options = game_named(game).options(given)

    targets = MatchTarget.objects.filter(game=game, enabled=True).order_by("-is_default", "value")
    offered = [target.value for target in targets if target.ranked or not ranked]
    if not offered:
        raise Refusal("bad_options", _("This kind of match is not on offer at the moment."))
    if isinstance(given, dict) and "target" not in given:
        return {**options, "target": offered[0]}
    if options["target"] not in offered:
        text = (
            _("A ranked match needs one of these targets: %(targets)s.")
            if ranked
            else _("The target must be one of these: %(targets)s.")
        )
        raise Refusal("bad_options", text % {"targets": ", ".join(map(str, sorted(offered)))})
    return options


def default_clock() -> Clock:
    preset = ClockPreset.objects.filter(enabled=True).order_by("-is_default", "turn_seconds").first()
    return preset.clock if preset else Clock()


def checked_clock(clock: Clock | None) -> Clock:
    clock = clock or default_clock()
    for seconds, (least, most), text in (
        (clock.turn, TURN_SECONDS, _("A turn must last from %(least)s to %(most)s seconds.")),
        (clock.reserve, RESERVE_SECONDS, _("The reserve must be from %(least)s to %(most)s seconds.")),
    ):
        if not least <= seconds <= most:
            raise Refusal("bad_clock", text % {"least": least, "most": most})
    return clock


def check_bots(bots: Sequence[str], *, free_seats: int) -> None:
    if any(level not in LEVELS for level in bots):
        raise Refusal(
            "bad_bots", _("A bot must be one of these: %(levels)s.") % {"levels": ", ".join(LEVELS)}
        )
    if len(bots) > free_seats:
        raise Refusal(
            "bad_bots", _("There are more bots than free seats (%(seats)s).") % {"seats": free_seats}
        )
