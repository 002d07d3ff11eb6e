"""The theme of an Escoba puzzle and its explanation in words, from the reason that `reasons` gives."""

from common.types import Json
from games.bots.puzzles import Translate
from games.rules.wording import gettext_noop

THEMES = {
    "escoba": gettext_noop("Make an escoba"),
    "deny_escoba": gettext_noop("Give no escoba away"),
    "seven_of_coins": gettext_noop("The seven of coins"),
    "sevens": gettext_noop("The fight for sevens"),
    "coins": gettext_noop("The fight for coins"),
    "safe_table": gettext_noop("Leave a safe table"),
    "last_deal": gettext_noop("Count the last deal"),
    "bonus": gettext_noop("Mind the bonuses"),
    "look_ahead": gettext_noop("Look ahead"),
}

#: Each reason's theme and sentence.
_REASONS = {
    "missed_escoba": ("escoba", gettext_noop("The best move clears the table: an escoba, and a sure point.")),
    "left_escoba": (
        "deny_escoba",
        gettext_noop(
            "The other move leaves %(total)s on the table, which an unseen card can sweep for an escoba. "
            "The best move runs less of that risk."
        ),
    ),
    "missed_seven_of_coins": (
        "seven_of_coins",
        gettext_noop("The best move wins the seven of coins, which is a point by itself."),
    ),
    "left_seven_of_coins": (
        "seven_of_coins",
        gettext_noop("The other move makes it easier for the next player to take the seven of coins."),
    ),
    "fewer_sevens": (
        "sevens",
        gettext_noop("The best move wins more sevens, which decide the fourth point."),
    ),
    "laid_sevens": (
        "sevens",
        gettext_noop("The other move leaves a seven on the table, and there is no need."),
    ),
    "fewer_coins": ("coins", gettext_noop("The best move wins more coins, and most coins is a point.")),
    "laid_coins": ("coins", gettext_noop("The other move leaves a coin on the table, and there is no need.")),
    "fewer_cards": ("look_ahead", gettext_noop("The best move wins more cards, and most cards is a point.")),
    "left_captures": (
        "safe_table",
        gettext_noop(
            "Of the %(unseen)s unseen cards, the other move lets %(count)s capture, "
            "and the best move %(instead)s."
        ),
    ),
    "missed_bonus": ("bonus", gettext_noop("The best move secures a bonus.")),
    "left_bonus": ("bonus", gettext_noop("The best move puts a bonus out of your rivals' reach.")),
    "ending": (
        "last_deal",
        gettext_noop(
            "Counting the cards shows how the hand ends. Against the best replies, the best move gains on: "
            "%(points)s."
        ),
    ),
    "last_deal": (
        "last_deal",
        gettext_noop("No cards are left to deal, and the best move makes more of the last ones."),
    ),
}
_LATER = (
    "look_ahead",
    gettext_noop("The gain comes later: over many deals of the unseen cards, the best move scores more."),
)
_POINTS = {
    "escobas": gettext_noop("the escobas"),
    "cards": gettext_noop("the cards"),
    "coins": gettext_noop("the coins"),
    "seven_of_coins": gettext_noop("the seven of coins"),
    "sevens": gettext_noop("the sevens"),
    "prime": gettext_noop("the prime"),
    "prime_points": gettext_noop("the prime"),
}
_BONUSES = gettext_noop("the bonuses")


def theme_of(reason: Json) -> str:
    return _REASONS.get(reason["code"], _LATER)[0]


def explain(explanation: Json, translate: Translate) -> str:
    points = dict.fromkeys(translate(_POINTS.get(name, _BONUSES)) for name in explanation.get("points", ()))
    sentence = _REASONS.get(explanation["code"], _LATER)[1]
    return translate(sentence) % (explanation | {"points": ", ".join(points)})
