"""Mentiroso's coach: how each claim looked to the one player who could challenge it, and what they did."""

from collections.abc import Sequence
from random import Random

from common.types import Json
from games.bots.mentiroso.beliefs import doubt
from games.bots.mentiroso.simple import automatic
from games.bots.review import Coach, Decision, Fault
from games.rules.cards import SUITS
from games.rules.mentiroso.claims import is_true
from games.rules.wording import gettext_noop

_KINDS = {
    "missed_lie": gettext_noop("Sure lies let through"),
    "hopeless": gettext_noop("Hopeless challenges"),
}


def judge(decision: Decision, rng: Random) -> Json | None:
    view = decision.view
    if "challenge" not in view["actions"]:
        return None
    seen = doubt(view, decision.log)
    challenged = decision.move["type"] == "challenge"
    verdict = "fair"
    if decision.auto:
        verdict = "automatic"
    elif seen.provable and not challenged and not _wins(view, decision.move):
        verdict = "missed_lie"
    elif seen.hopeless and challenged and not _is_cornered(view):
        verdict = "hopeless"
    return {
        "verdict": verdict,
        "chance": round(seen.chance, 2),
        "provable": seen.provable,
        "challenged": challenged,
        "claim": view["claim"],
        "count": view["last_play"]["count"],
        "held": _proof_in_hand(view),
        "by": view["last_play"]["seat"],
        "pile": view["pile"],
    }


def sum_up(remarks: Sequence[Json]) -> Json:
    verdicts = [remark["verdict"] for remark in remarks]
    return {
        "challenges": sum(remark["challenged"] for remark in remarks if remark["verdict"] != "automatic"),
        "missed_lies": verdicts.count("missed_lie"),
        "hopeless": verdicts.count("hopeless"),
        "moments": [remark["move"] for remark in remarks if fault(remark)],
    }


def fault(remark: Json) -> Fault | None:
    return Fault(remark["verdict"], remark["pile"]) if remark["verdict"] in _KINDS else None


def better(decision: Decision, remark: Json) -> Json:
    """In place of a hopeless challenge, the true cards, or for want of any the least lie."""
    if remark["verdict"] == "missed_lie":
        return {"type": "challenge"}
    view = decision.view
    honest = automatic(view, decision.log, Random(decision.number))
    least_lie = {"type": "play", "cards": view["hand"][:1], "claim": view["claim"]}
    return honest if honest["type"] == "play" else least_lie


def _proof_in_hand(view: Json) -> int:
    """How many cards of the claimed rank the seat holds, if they alone rule the claim out."""
    held = sum(is_true(card, view["claim"]) for card in view["hand"])
    return held if not view["options"]["jokers"] and held + view["last_play"]["count"] > len(SUITS) else 0


def _wins(view: Json, move: Json) -> bool:
    return len(move["cards"]) == len(view["hand"]) and all(
        is_true(card, view["claim"]) for card in view["hand"]
    )


def _is_cornered(view: Json) -> bool:
    """A last card is always turned up, so with a false one the pile is lost either way."""
    return len(view["hand"]) == 1 and not is_true(view["hand"][0], view["claim"])


COACH = Coach(
    judge=judge,
    sum_up=sum_up,
    piece=100,
    fault=fault,
    better=better,
    kinds=_KINDS,
    cost_label=gettext_noop("Cards at stake"),
    cost_decimals=0,
)
