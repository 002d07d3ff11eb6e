"""Escoba's guided game: a hand's first five turns, its last one, and its score."""

from common.types import Json
from games.rules.lesson import Lesson, LessonStep
from games.rules.wording import gettext_noop

_DECK = """
    4o 12b 5b 3e 10c 2c   5c 6e 7o 7e   3o 12c 1c 6b 11b 12o   1b 10e 3c 1o 10o 5e
    11c 5o 2e 4e 4b 4c   6o 2b 3b 12e 11e 11o   10b 1e 7b 6c 7c 2o
"""
_MIDDLE_OF_THE_HAND = """
    1c 12o 3c 1o+1c+3c+12o 1b 5e+12c 10o 10e 2e 5o+2e+10o 4b 4c 11c 4e 6o+1b+4c+4e 2b+4b+11c
    11e 12e 3b 11o 7b+10e 6c+11o 10b 2o+3b+12e
"""


def _play(cards: str) -> Json:
    """A card, and after each `+` one that it captures."""
    card, *capture = cards.split("+")
    return {"type": "play", "card": card, "capture": capture}


LESSON = Lesson(
    options={"seats": 2, "target": 1},
    deck=_DECK.split(),
    steps=[
        LessonStep(
            title=gettext_noop("Make 15"),
            text=gettext_noop("You win cards by making 15 with one of yours and any on the table."),
            task=gettext_noop("Pick your 4, at the bottom: 4+5+6 is 15. Then press “Capture”."),
            move=_play("4o+5c+6e"),
            replies=[_play("12b")],
        ),
        LessonStep(
            title=gettext_noop("The figures"),
            text=gettext_noop(
                "Figures count as their black badge says: the jack 8, the knight 9 and the king 10."
            ),
            task=gettext_noop("The bot left a king. Capture it with the card that makes 15."),
            move=_play("5b+12b"),
            replies=[_play("3e")],
        ),
        LessonStep(
            title=gettext_noop("Coins"),
            text=gettext_noop("Coins are the suit that scores, and their 7 is a point by itself."),
            task=gettext_noop("Pick your jack, then the 7 of coins, and capture it."),
            card="7o",
            move=_play("10c+7o"),
            replies=[_play("2c")],
        ),
        LessonStep(
            title=gettext_noop("Sweep the table"),
            text=gettext_noop("Three new cards. Taking all that is on the table is an escoba: one point."),
            task=gettext_noop("The table adds up to 12. Sweep it!"),
            move=_play("3o+7e+3e+2c"),
            replies=[_play("12c")],
        ),
        LessonStep(
            title=gettext_noop("Leave a card"),
            text=gettext_noop(
                "Nothing makes 15, so you must leave a card. After your ace, a 4 would sweep the table."
            ),
            task=gettext_noop("Leave your knight (11) instead."),
            move=_play("11b"),
            replies=[_play("6b+11b")],
        ),
        LessonStep(
            title=gettext_noop("On to the end"),
            text=gettext_noop(
                "The bot took your knight, but made no escoba. So it goes on, three cards at a time, until "
                "the deck runs out: that is one hand. Let's jump to its end."
            ),
        ),
        LessonStep(
            title=gettext_noop("The last capture"),
            text=gettext_noop("This is your last card. Whoever captures last also gets the cards left over."),
            task=gettext_noop("Capture the jack with your 7."),
            skipped=[_play(cards) for cards in _MIDDLE_OF_THE_HAND.split()],
            move=_play("7c+10b"),
            replies=[_play("1e")],
        ),
        LessonStep(
            title=gettext_noop("The points"),
            text=gettext_noop(
                "Now the points: one for each escoba, one for the most cards, one for the most coins, one "
                "for the 7 of coins, and one for the prime."
            ),
        ),
        LessonStep(
            title=gettext_noop("The prime"),
            text=gettext_noop(
                "Your prime is the best card that you captured in each suit. Sevens are best, then sixes, "
                "then aces. You have all four sevens, so the point is yours."
            ),
        ),
        LessonStep(
            title=gettext_noop("How to win"),
            text=gettext_noop(
                "You won the hand, with 4 points to 1. In a match the points add up from hand to hand, "
                "usually until someone has 21."
            ),
        ),
    ],
)
