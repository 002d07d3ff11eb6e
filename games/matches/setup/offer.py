"""What the site has on offer, and the checks of a new table against it."""

from collections.abc import Sequence

from django.conf import settings
from django.contrib.admin.models import DELETION, LogEntry
from django.utils.translation import gettext as _
from django.utils.translation import override

from common.refusals import Refusal
from common.types import Json
from games.bots.levels import levels_of
from games.matches.models import AnyClock, Clock, ClockPreset, Match, MatchTarget, NoClock, Pace, SlowClock
from games.matches.models.presets import RESERVE_SECONDS, TURN_SECONDS
from games.matches.rule_errors import refusing_as
from games.rules.catalog import GAMES, game_named


def checked_options(game: str, given: object, *, ranked: bool, pace: str = Pace.LIVE) -> Json:
    """Every option of the game, with the staff's default for a target that was left out."""
    given = {} if given is None else given
    with refusing_as("bad_options"):
        options = game_named(game).options(given)
    if ranked and pace == Pace.NONE:
        raise Refusal("bad_clock", _("An untimed match can't be ranked. Choose a clock, or a casual match."))

    targets = MatchTarget.objects.filter(game=game, enabled=True).order_by("-is_default", "value")
    offered = [target.value for target in targets if target.suits(pace, ranked=ranked)]
    if not offered:
        raise Refusal("bad_options", _("This kind of match is not on offer at the moment."))
    if isinstance(given, dict) and "target" not in given:
        return {**options, "target": offered[0]}
    if options["target"] not in offered:
        if not ranked:
            text = _("The target must be one of these: %(targets)s.")
        elif pace == Pace.SLOW:
            text = _("A ranked slow match needs one of these targets: %(targets)s.")
        else:
            text = _("A ranked match needs one of these targets: %(targets)s.")
        raise Refusal("bad_options", text % {"targets": ", ".join(map(str, sorted(offered)))})
    return options


def live_clocks() -> list[Clock]:
    """The default comes first."""
    presets = ClockPreset.objects.filter(enabled=True).order_by("-is_default", "turn_seconds")
    return [preset.clock for preset in presets if isinstance(preset.clock, Clock)]


def default_clock() -> Clock:
    return next(iter(live_clocks()), Clock())


def checked_clock(clock: AnyClock | None) -> AnyClock:
    """A live clock may be any within bounds. The others are those that staff have on offer."""
    clock = clock or default_clock()
    if isinstance(clock, Clock):
        _check_seconds(clock)
    else:
        _check_on_offer(clock)
    return clock


def _check_on_offer(clock: SlowClock | NoClock) -> None:
    presets = ClockPreset.objects.filter(enabled=True, pace=clock.pace)
    if any(preset.clock == clock for preset in presets):
        return
    if days := ", ".join(str(preset.days) for preset in presets):
        text = _("The days for each turn must be one of these: %(days)s.") % {"days": days}
    elif clock.pace == Pace.SLOW:
        text = _("Slow matches are not on offer at the moment.")
    else:
        text = _("Untimed matches are not on offer at the moment.")
    raise Refusal("bad_clock", text)


def _check_seconds(clock: Clock) -> None:
    for seconds, (least, most), text in (
        (clock.turn, TURN_SECONDS, _("A turn must last from %(least)s to %(most)s seconds.")),
        (clock.reserve, RESERVE_SECONDS, _("The reserve must be from %(least)s to %(most)s seconds.")),
    ):
        if not least <= seconds <= most:
            raise Refusal("bad_clock", text % {"least": least, "most": most})


def check_bots(game: str, bots: Sequence[str], *, free_seats: int) -> None:
    levels = levels_of(game)
    if any(level not in levels for level in bots):
        raise Refusal(
            "bad_bots", _("A bot must be one of these: %(levels)s.") % {"levels": ", ".join(levels)}
        )
    if len(bots) > free_seats:
        raise Refusal(
            "bad_bots", _("There are more bots than free seats (%(seats)s).") % {"seats": free_seats}
        )


def offer_new_games() -> None:
    """Put each game that this site has never had in the lobby, with its default target, for casual play."""
    for name, game in GAMES.items():
        if not _was_ever_offered(name):
            MatchTarget.objects.create(game=name, value=game.options(None)["target"], is_default=True)


def _was_ever_offered(game: str) -> bool:
    """Staff may withdraw a game by deleting its targets, which the admin logs in their own language."""
    if MatchTarget.objects.filter(game=game).exists():
        return True
    deleted = LogEntry.objects.filter(action_flag=DELETION, content_type__model="matchtarget")
    for language, _label in settings.LANGUAGES:
        with override(language):
            if deleted.filter(object_repr__startswith=f"{_(GAMES[game].title)}:").exists():
                return True
    return Match.objects.filter(game=game).exists()
