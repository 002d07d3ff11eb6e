"""The theme of a Mentiroso puzzle, and its explanation in words."""

from common.types import Json
from games.bots.puzzles import Translate
from games.rules.wording import gettext_noop

THEMES = {
    "count": gettext_noop("Count to four"),
    "remember": gettext_noop("Remember the cards"),
    "odds": gettext_noop("Weigh the odds"),
    "believe": gettext_noop("Know when to believe"),
    "way_out": gettext_noop("Prepare your way out"),
}

#: Each reason's theme and sentence.
_REASONS = {
    "proof_in_hand": (
        "count",
        gettext_noop(
            "There are four cards of each rank, and you hold %(held)s of this one. "
            "A claim of %(count)s more is surely a lie, so challenge it."
        ),
    ),
    "proof_discarded": (
        "count",
        gettext_noop(
            "All four cards of that rank have been discarded. The claim is surely a lie, so challenge it."
        ),
    ),
    "proof_remembered": (
        "remember",
        gettext_noop(
            "From the cards that you have seen, that player could not have had so many of that rank. "
            "The claim is surely a lie, so challenge it."
        ),
    ),
    "likely_lie": (
        "odds",
        gettext_noop(
            "There is no proof, but the play so far makes this a lie about %(percent)s times in 100. "
            "A challenge does better than any cards that you could play."
        ),
    ),
    "true_claim": (
        "believe",
        gettext_noop("The claim is very likely true, so a challenge would only give you the pile. Play on."),
    ),
    "bluff": (
        "believe",
        gettext_noop(
            "The claim is very likely true, so a challenge would only give you the pile. "
            "A bluff that is caught costs no more, and a good one may get through."
        ),
    ),
    "one_rank_left": (
        "way_out",
        gettext_noop(
            "The honest play leaves you several ranks to get rid of. "
            "The bluff leaves you only one, so you can go out with the truth."
        ),
    ),
}


def theme_of(reason: Json) -> str:
    return _REASONS[reason["code"]][0]


def explain(explanation: Json, translate: Translate) -> str:
    return translate(_REASONS[explanation["code"]][1]) % explanation
