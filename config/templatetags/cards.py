"""Cards from the deck's sprite, for templates. `card` and `cards` need `cards/cards.css` on the page.

A card is written as its code (`7o`, `j1`), as `back`, or with what it counts in a game (`12b=10`).
"""

from dataclasses import dataclass
from typing import Any

from django import template
from django.utils.translation import gettext

from games.rules.cards import JOKERS, RANK, suit

register = template.Library()

#: Degrees between neighbours in a fan.
FAN_STEP = 17


@dataclass(frozen=True)
class Face:
    name: str
    #: Ids in the sprite, from the bottom up.
    drawings: list[str]


def _name(code: str) -> str:
    ranks = {1: gettext("ace"), 10: gettext("jack"), 11: gettext("knight"), 12: gettext("king")}
    names = {
        "o": gettext("%(rank)s of coins"),
        "c": gettext("%(rank)s of cups"),
        "e": gettext("%(rank)s of swords"),
        "b": gettext("%(rank)s of clubs"),
    }
    return names[suit(code)] % {"rank": ranks.get(RANK[code], RANK[code])}


def _face(written: str) -> Face:
    code, _, value = written.partition("=")
    if code == "back":
        return Face(gettext("face-down card"), ["card-back"])
    if code in JOKERS:
        return Face(gettext("joker"), ["card-joker"])
    if code not in RANK:
        raise ValueError(f"{written!r} is not a card, such as 7o, 12b=10, j1 or back")
    if value:
        name = gettext("%(card)s, worth %(value)s") % {"card": _name(code), "value": value}
        return Face(name, [f"card-{code}", f"value-{value}"])
    return Face(_name(code), [f"card-{code}"])


@register.inclusion_tag("cards/card.html")
def card(written: str) -> dict[str, Any]:
    return {"face": _face(written)}


@register.inclusion_tag("cards/row.html")
def cards(written: str) -> dict[str, Any]:
    """Several cards side by side: `{% cards "7o 3c 5e" %}`."""
    return {"faces": [_face(each) for each in written.split()]}


@register.inclusion_tag("cards/fan.html")
def card_fan(written: str) -> dict[str, Any]:
    """Up to three cards as one decorative picture, which is sized by its width alone."""
    faces = [_face(each) for each in written.split()]
    first = -FAN_STEP * (len(faces) - 1) // 2
    return {"fan": [(first + FAN_STEP * index, face) for index, face in enumerate(faces)]}
