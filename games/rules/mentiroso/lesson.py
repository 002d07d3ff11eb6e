"""Mentiroso's guided game, against two bots.

The learner always plays every card that they hold of a rank, so the table leaves them no choice of suits.
"""

from itertools import zip_longest

from common.types import Json
from games.rules.lesson import Lesson, LessonStep
from games.rules.wording import gettext_noop

_HANDS = (
    "1o 2o 2c 3o 3c 3e 5o 5c 5e 7o 7c 7e 12o 12c",
    "1c 1e 2e 2b 4o 4c 6o 6c 7b 10o 10c 11o 11c",
    "1b 3b 4e 4b 5b 6e 6b 10e 10b 11e 11b 12e 12b",
)
_CALL = {"type": "challenge"}


def _play(cards: str, *, claim: int) -> Json:
    return {"type": "play", "cards": cards.split(), "claim": claim}


LESSON = Lesson(
    options={"seats": 3, "target": 1},
    deck=[card for turn in zip_longest(*map(str.split, _HANDS)) for card in turn if card],
    steps=[
        LessonStep(
            title=gettext_noop("The aim"),
            text=gettext_noop(
                "The first to run out of cards wins. You play them face down and say what number they are. "
                "You may lie. Suits don't matter."
            ),
        ),
        LessonStep(
            title=gettext_noop("Tell the truth"),
            text=gettext_noop("A play is one, two or three cards. Start with the truth."),
            task=gettext_noop("Press your fives three times to pick all three, then play them."),
            move=_play("5o 5c 5e", claim=5),
            replies=[_CALL],
        ),
        LessonStep(
            title=gettext_noop("A wrong call"),
            text=gettext_noop(
                "Bot 1 called you a liar, so your cards were turned up. They were true, and whoever calls "
                "wrongly takes the whole pile."
            ),
            replies=[_play("4e 4b", claim=7)],
        ),
        LessonStep(
            title=gettext_noop("Catch a lie"),
            text=gettext_noop("Bot 2 says “two sevens”. The deck has only four, and you hold three of them."),
            task=gettext_noop("Press “Liar!”"),
            move=_CALL,
        ),
        LessonStep(
            title=gettext_noop("Your first lie"),
            text=gettext_noop("Caught! The liar takes the pile, and the next player starts again: you."),
            task=gettext_noop("Pick both kings (12), press 6 to call them sixes, and play."),
            move=_play("12o 12c", claim=6),
            replies=[_play("4o", claim=6), _CALL],
        ),
        LessonStep(
            title=gettext_noop("Getting away with it"),
            text=gettext_noop(
                "Bot 1 played on top of you, and Bot 2 caught it lying. Only the last play is turned up, "
                "so you got away with your kings."
            ),
            replies=[_play("3b", claim=10)],
        ),
        LessonStep(
            title=gettext_noop("No passing"),
            text=gettext_noop("You can't pass: either call the lie, or add cards and claim the same number."),
            task=gettext_noop("You have no jacks (10), so play your ace (1) as one."),
            move=_play("1o", claim=10),
            replies=[_CALL],
        ),
        LessonStep(
            title=gettext_noop("Four of a kind"),
            text=gettext_noop(
                "You were caught, and took the pile. Whoever takes it may throw out any four of a kind."
            ),
            task=gettext_noop("Discard your four threes."),
            move={"type": "discard", "ranks": [3]},
            replies=[_play("4c", claim=2), _play("6e", claim=2)],
        ),
        LessonStep(
            title=gettext_noop("Plan your ending"),
            text=gettext_noop("Your last cards are always turned up, so lie now and save the sevens."),
            task=gettext_noop("Play both twos and the ace as “three twos”."),
            move=_play("1o 2o 2c", claim=2),
            replies=[_play("2e", claim=2), _CALL],
        ),
        LessonStep(
            title=gettext_noop("Your last cards"),
            text=gettext_noop("Bot 2 called wrongly, so you start. If your last cards are true, you win."),
            task=gettext_noop("Play your three sevens as sevens."),
            move=_play("7o 7c 7e", claim=7),
        ),
        LessonStep(
            title=gettext_noop("How to win"),
            text=gettext_noop(
                "You won the hand: you ran out of cards first, and your last play was true. Had it been a "
                "lie, you would have taken the pile and played on."
            ),
        ),
    ],
)
