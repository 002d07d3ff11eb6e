"""The reasons for a rating change, in plain words. The table's rating_reasons.js says the same."""

from collections.abc import Iterable

from django.utils.formats import localize
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.types import Json


def explain(reasons: Iterable[Json]) -> list[str]:
    """A sentence or two for each of a `RatingChange`'s reasons, in the active language."""
    return [_sentence(reason) % {key: localize(value) for key, value in reason.items()} for reason in reasons]


def _sentence(reason: Json) -> str:
    if reason["code"] == "provisional":
        return _still_provisional(reason["matches"], reason["people"])
    return {
        "won": _("A win, with a %(chance)s%% chance beforehand. The less likely, the more it earns."),
        "lost": _("A loss, with a %(chance)s%% chance of winning. The better the chance, the more it costs."),
        "drew": _("A draw, with a %(chance)s%% chance of winning."),
        "placed": _("Place %(place)s of %(of)s, where the ratings predicted %(expected)s on average."),
        "shared_first": _("Sharing first place never lowers a rating."),
        "shared_place": _("A shared place counts as halfway between the places that it covers."),
        "left": _("Leaving counts as losing to every opponent, and always in full."),
        "repeated": _(
            "Many matches against these opponents in a week, so this one counts for %(percent)s%%."
        ),
        "bot_ceiling": _("Beating these bots can't lift a rating above %(ceiling)s."),
        "established": _("The rating is no longer provisional."),
        "fixed": _("A house bot's rating never changes."),
        "void": _("Staff voided this match, so it changes no rating."),
    }[reason["code"]]


def _still_provisional(matches: int, people: int) -> str:
    if people:
        return ngettext(
            "Provisional (?), and so quick to move, for %(matches)s more match, against people.",
            "Provisional (?), and so quick to move, for %(matches)s more matches, %(people)s against people.",
            matches,
        )
    return ngettext(
        "Provisional (?), and so quick to move, for %(matches)s more match.",
        "Provisional (?), and so quick to move, for %(matches)s more matches.",
        matches,
    )
