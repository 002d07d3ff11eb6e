"""A tally in words."""

from collections.abc import Iterator

from django.utils.translation import gettext, ngettext

from games.bots.intervals import Estimate
from games.bots.tally import Tally


def results(tally: Tally, seed: object) -> Iterator[str]:
    heading = ngettext("%(count)s match, seed %(seed)s", "%(count)s matches, seed %(seed)s", tally.matches)
    yield heading % {"count": tally.matches, "seed": seed}
    for standing in tally.standings():
        yield gettext("Side %(side)s (%(bots)s): won %(wins)s, %(share)s") % {
            "side": standing.side,
            "bots": " + ".join(standing.names),
            "wins": standing.wins,
            "share": _with_interval(standing.share, ".1%"),
        }
        yield "  " + gettext("points a hand %(points)s, lead %(lead)s") % {
            "points": _with_interval(standing.points, ".2f"),
            "lead": _with_interval(standing.lead, "+.2f"),
        }
    for comparison in tally.comparisons():
        yield gettext("%(bots)s ahead of %(rivals)s: %(share)s, rating gap %(gap)s") % {
            "bots": " + ".join(comparison.names),
            "rivals": " + ".join(comparison.rivals),
            "share": _with_interval(comparison.ahead, ".1%"),
            "gap": _with_interval(comparison.rating_gap, "+.0f"),
        }
    if tally.matches:
        yield gettext("Brackets hold 95-percent intervals.")


def times(tally: Tally) -> Iterator[str]:
    for name, effort in tally.efforts.items():
        if effort.moves:
            yield gettext("%(bot)s: %(mean)s ms of CPU a move, %(worst)s ms at worst") % {
                "bot": name,
                "mean": f"{effort.mean * 1000:.2f}",
                "worst": f"{effort.worst * 1000:.1f}",
            }


def _with_interval(estimate: Estimate, form: str) -> str:
    return f"{estimate.value:{form}} [{estimate.low:{form}}, {estimate.high:{form}}]"
