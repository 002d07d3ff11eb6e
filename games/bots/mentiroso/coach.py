"""Mentiroso's coach: what each play and challenge cost, why, and the habits that they add up to."""

from collections.abc import Sequence
from random import Random

from common.types import Json
from games.bots.mentiroso.appraisal import Appraisal, is_lie
from games.bots.mentiroso.costs import MISTAKE, Costs
from games.bots.mentiroso.explanations import SENTENCES
from games.bots.mentiroso.reasons import proof_in_hand, reason, true_cards_held
from games.bots.mentiroso.simple import automatic
from games.bots.review import Coach, Decision, Fault, figures_of
from games.rules.wording import gettext_noop

_KINDS = {
    "missed_lie": gettext_noop("Sure lies let through"),
    "hopeless": gettext_noop("Hopeless challenges"),
    "missed_challenge": gettext_noop("Challenges not made"),
    "rash_challenge": gettext_noop("Rash challenges"),
    "cards": gettext_noop("Playing the wrong cards"),
    "number": gettext_noop("Playing too many or too few"),
    "rank": gettext_noop("Leading the wrong rank"),
}
_HABITS = {
    "lies": gettext_noop("Lies, of all plays"),
    "lies_leading": gettext_noop("Lies when leading"),
    "lies_by_choice": gettext_noop("Lies with a true card in hand"),
    "lies_for_want": gettext_noop("Bluffs with no true card in hand"),
    "lies_passed": gettext_noop("Lies that got through"),
    "challenges": gettext_noop("Claims challenged"),
    "challenges_right": gettext_noop("Challenges that were right"),
    "lies_caught": gettext_noop("Lies of others caught"),
}
_NO_CLAIM = {"chance": None, "provable": False, "claim": None, "count": 0, "held": 0, "by": None}


def judge(decision: Decision, rng: Random) -> Json | None:
    view, played = decision.view, decision.move
    if played["type"] == "discard":
        return None
    if decision.auto:
        return {"verdict": "automatic", **_facts(Appraisal(view, decision.log), played)}
    costs = Costs(view, decision.log)
    [cost], facts = costs.of([played]), _facts(costs.appraisal, played)
    if cost < MISTAKE:
        return {"verdict": "fair", "cost": cost, **facts}
    instead = costs.instead_of(played)
    why, verdict = reason(costs.appraisal, played=played, better=instead), "mistake"
    if instead["type"] == "challenge" and facts["provable"]:
        verdict = "missed_lie"
    elif facts["challenged"] and costs.appraisal.doubt().hopeless:
        verdict = "hopeless"
    return {"verdict": verdict, "cost": cost, **facts, "played": played, "better": instead, "reason": why}


def sum_up(remarks: Sequence[Json]) -> Json:
    decisions = [remark for remark in remarks if remark["verdict"] != "automatic"]
    verdicts = [remark["verdict"] for remark in decisions]
    return figures_of(decisions, [remark for remark in decisions if fault(remark)]) | {
        "challenges": sum(remark["challenged"] for remark in decisions),
        "missed_lies": verdicts.count("missed_lie"),
        "hopeless": verdicts.count("hopeless"),
    }


def habits_of(remarks: Sequence[Json], seat: int) -> dict[str, list[bool]]:
    """Whether a claim was a lie is in the remark on its move, which is the one before the answer's."""
    by_move = {remark["move"]: remark for remark in remarks}
    own = [remark for remark in remarks if remark["seat"] == seat and remark["verdict"] != "automatic"]
    answers = [(remark, by_move[remark["move"] - 1]) for remark in own if remark["pile"]]
    replies = [by_move.get(remark["move"] + 1) for remark in own if remark["lied"]]
    return {
        "lies": [remark["lied"] for remark in own if not remark["challenged"]],
        "lies_leading": [remark["lied"] for remark in own if not remark["pile"]],
        "lies_by_choice": [answer["lied"] for answer, _ in answers if answer["could_follow"]],
        "lies_for_want": [answer["lied"] for answer, _ in answers if not answer["could_follow"]],
        # After false last cards, the next remark is on a lead.
        "lies_passed": [bool(reply["pile"]) and not reply["challenged"] for reply in replies if reply],
        "challenges": [answer["challenged"] for answer, _ in answers],
        "challenges_right": [claim["lied"] for answer, claim in answers if answer["challenged"]],
        "lies_caught": [answer["challenged"] for answer, claim in answers if claim["lied"]],
    }


def fault(remark: Json) -> Fault | None:
    if remark["verdict"] in ("missed_lie", "hopeless"):
        # Format 1 knew only the cards at stake.
        return Fault(remark["verdict"], remark["cost" if "cost" in remark else "pile"])
    if remark["verdict"] != "mistake":
        return None
    kind = remark["reason"]["part"]
    if kind == "challenge":
        kind = "rash_challenge" if remark["challenged"] else "missed_challenge"
    return Fault(kind, remark["cost"])


def better(decision: Decision, remark: Json) -> Json:
    """Format 1 names none. In place of its hopeless challenge, the true cards or else the least lie."""
    if move := remark.get("better"):
        return dict(move)
    if remark["verdict"] == "missed_lie":
        return {"type": "challenge"}
    view = decision.view
    honest = automatic(view, decision.log, Random(decision.number))
    least_lie = {"type": "play", "cards": view["hand"][:1], "claim": view["claim"]}
    return honest if honest["type"] == "play" else least_lie


def _facts(appraisal: Appraisal, played: Json) -> Json:
    """What the move was, and how the claim that it answers looked."""
    view = appraisal.view
    facts = {"challenged": played["type"] == "challenge", "lied": is_lie(played), "pile": view["pile"]}
    if not view["pile"]:
        return facts | _NO_CLAIM
    seen = appraisal.doubt()
    return facts | {
        "chance": round(seen.chance, 2),
        "provable": seen.provable,
        "claim": view["claim"],
        "count": view["last_play"]["count"],
        "held": proof_in_hand(view),
        "by": view["last_play"]["seat"],
        "could_follow": true_cards_held(view, view["claim"]) > 0,
    }


COACH = Coach(
    format=2,
    judge=judge,
    sum_up=sum_up,
    piece=20,
    fault=fault,
    better=better,
    kinds=_KINDS,
    cost_label=gettext_noop("Cost in hands"),
    cost_decimals=1,
    sentences=SENTENCES,
    habits=_HABITS,
    habits_of=habits_of,
)
