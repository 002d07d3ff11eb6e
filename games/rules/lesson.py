"""The script of a guided first game, which `games/rules/NAME/lesson.py` may give as `LESSON`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from common.types import Json
from games.rules.catalog import optional_part
from games.rules.shuffle import Shuffle

#: The learner's seat.
LEARNER = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class LessonStep:
    """One thing to learn. With no `move` to make, the learner reads it and presses a button."""

    title: str
    #: With the `task`, it must fit in four lines of a small phone, in every language.
    text: str
    task: str = ""
    #: A card to show beside the text.
    card: str = ""
    #: Made before the step, and not shown.
    skipped: Sequence[Json] = ()
    move: Json | None = None
    #: The bots' moves, which are acted out once the learner has done their part.
    replies: Sequence[Json] = ()


@dataclass(frozen=True, slots=True)
class Arranged(Shuffle):
    """Cards in a chosen order. The last seat deals, so the learner plays first."""

    cards: tuple[str, ...]

    def first_dealer(self) -> int:
        return len(self.cuts) - 1

    def deck(self, pack: Iterable[str], hand_number: int) -> tuple[str, ...]:
        return self.cards


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    """A match of one hand, played by the ordinary rules."""

    options: Json
    #: Top card first.
    deck: Sequence[str]
    steps: Sequence[LessonStep]

    @property
    def shuffle(self) -> Shuffle:
        return Arranged(b"", ("",) * self.options["seats"], tuple(self.deck))


def lesson_of(game_name: str) -> Lesson | None:
    lesson: Lesson | None = optional_part(f"games.rules.{game_name}.lesson", "LESSON")
    return lesson
