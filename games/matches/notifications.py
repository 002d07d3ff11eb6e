"""The words of a match's notifications, which output/news.py sends."""

import re
from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.notifications.kinds import Facts, kind
from games.matches.output.describe import game_title


@kind("your_turn", label=gettext_lazy("It is your turn"), gathered=True, mail=True)
def your_turn(facts: Facts) -> str:
    if facts["ready"]:
        return _("%(match)s: the table is full. Open it so that the cards can be dealt.") % _named(facts)
    return _("%(match)s: it is your turn.") % _named(facts)


@kind("time_running_out", label=gettext_lazy("Your time is running out"), mail=True)
def time_running_out(facts: Facts) -> str:
    until = timezone.localtime(datetime.fromisoformat(facts["until"]))
    words = _named(facts) | {"day": date_format(until, "l"), "time": date_format(until, "TIME_FORMAT")}
    if facts["ready"]:
        return _("%(match)s: open the table by %(day)s (%(time)s), or it will be called off.") % words
    return _("%(match)s: your time is running out. Move by %(day)s (%(time)s).") % words


@kind("turn_played", label=gettext_lazy("A turn was played for you"), gathered=True, mail=True)
def turn_played(facts: Facts) -> str:
    if facts["left"]:
        text = _(
            "%(match)s: your time ran out again, and you have lost your seat. Open the table to take it back."
        )
    else:
        text = _(
            "%(match)s: your time ran out, and a move was made for you. Twice in a row counts as leaving."
        )
    return text % _named(facts)


@kind("match_ended", label=gettext_lazy("A match ended"), gathered=True)
def match_ended(facts: Facts) -> str:
    outcomes = {
        "won": _("%(match)s: you won!"),
        "lost": _("%(match)s: the match is over, and you did not win this time."),
        "drawn": _("%(match)s: you tied for first place."),
        "timed_out": _("%(match)s: your time ran out again, and you lost the match."),
        "called_off": _("%(match)s: the match was called off."),
    }
    return outcomes[facts["outcome"]] % _named(facts)


def _named(facts: Facts) -> dict[str, str]:
    game = game_title(facts["game"])
    if not facts["names"]:
        return {"match": game}
    # Spanish has another word for it before the sound of an i.
    before_i = re.match("h?[ií](?![aeou])", facts["names"][-1], re.IGNORECASE)
    names = get_text_list(
        facts["names"], pgettext("before a name such as Inés", "and") if before_i else _("and")
    )
    return {"match": _("%(game)s with %(names)s") % {"game": game, "names": names}}
