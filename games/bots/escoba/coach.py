"""Escoba's coach: what a move cost, in expected points of the hand.

It picks the best move with 400 playouts, and measures its gain over the move played on 1,200
new ones, because the best of many noisy values is partly the luckiest.
"""

from collections.abc import Sequence
from random import Random

from common.types import Json
from games.bots.escoba.reasons import reason
from games.bots.escoba.search import weigh
from games.bots.review import Coach, Decision, Fault, figures_of
from games.rules.wording import gettext_noop

#: Playouts to find the best other move, and then to measure it against the one played.
_SEARCH = 400
_MEASURE = 1200
#: A mistake costs at least this many points, and this many standard errors.
_LEAST_COST = 0.1
_LEAST_ERRORS = 3

#: Each kind of mistake's label, and the reasons that it gathers.
_KINDS = {
    "missed_escoba": (gettext_noop("Passing up an escoba"), {"missed_escoba"}),
    "left_escoba": (gettext_noop("Leaving an escoba"), {"left_escoba"}),
    "seven_of_coins": (
        gettext_noop("Losing the seven of coins"),
        {"missed_seven_of_coins", "left_seven_of_coins"},
    ),
    "sevens": (gettext_noop("Letting sevens go"), {"fewer_sevens", "laid_sevens"}),
    "coins": (gettext_noop("Letting coins go"), {"fewer_coins", "laid_coins"}),
    "cards": (gettext_noop("Letting cards go"), {"fewer_cards", "left_captures"}),
    "bonuses": (gettext_noop("Overlooking a bonus"), {"missed_bonus", "left_bonus"}),
    "ending": (gettext_noop("Misplaying the last cards"), {"ending", "last_deal"}),
    "other": (gettext_noop("Not looking ahead"), set()),
}


def judge(decision: Decision, rng: Random) -> Json | None:
    view, log, played = decision.view, decision.log, decision.move
    if decision.auto or len(view["legal"]) == 1:
        return None
    rival = weigh(view, log, rng, playouts=_SEARCH, include=played)[0].move
    if rival == played:
        return {"verdict": "best"}
    # The best of many noisy values is partly the luckiest, so its lead is measured on new samples.
    first, second = weigh(view | {"legal": [rival, played]}, log, rng, playouts=_MEASURE, include=played)
    cost, error = first.value - second.value, second.error
    if first.move == played or round(cost, 2) == 0:
        return {"verdict": "best"}
    measured = {"cost": round(cost, 2), "error": round(error, 2)}
    if cost < max(_LEAST_COST, _LEAST_ERRORS * error):
        return {"verdict": "close", **measured}
    why = reason(view, log, played=played, better=rival)
    return {"verdict": "mistake", **measured, "played": played, "better": rival, "reason": why}


def sum_up(remarks: Sequence[Json]) -> Json:
    return figures_of(remarks, [remark for remark in remarks if remark["verdict"] == "mistake"])


def fault(remark: Json) -> Fault | None:
    if remark["verdict"] != "mistake":
        return None
    kinds = (kind for kind, (_label, reasons) in _KINDS.items() if remark["reason"]["code"] in reasons)
    return Fault(next(kinds, "other"), remark["cost"])


COACH = Coach(
    judge=judge,
    sum_up=sum_up,
    piece=8,
    fault=fault,
    better=lambda _decision, remark: remark["better"],
    kinds={kind: label for kind, (label, _reasons) in _KINDS.items()},
    cost_label=gettext_noop("Points lost"),
    cost_decimals=1,
)
