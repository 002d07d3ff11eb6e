"""What is said of an online table at which an organiser's result counts, and not the match's."""

from dataclasses import dataclass

from django.utils.translation import gettext

from tournaments.engine.sides import Side
from tournaments.reading.listed import Listed


@dataclass(frozen=True, slots=True)
class Overruled:
    #: None for a deleted account.
    by: str | None
    #: Empty if no match was played to its end.
    played: tuple[Side[Listed], ...]

    def __str__(self) -> str:
        by = self.by or gettext("Deleted player")
        if not self.played:
            return gettext("Result given by %(organiser)s.") % {"organiser": by}
        result = ", ".join(map(_in_words, sorted(self.played, key=lambda side: side.place or 0)))
        sentence = gettext("Result changed by %(organiser)s. As played: %(result)s.")
        return sentence % {"organiser": by, "result": result}


def _in_words(side: Side[Listed]) -> str:
    if side.absent:
        note = gettext("Did not come")
        return f"{side.entrant} ({note})"
    place = gettext("No. %(place)s") % {"place": side.place}
    return f"{place} {side.entrant}" + ("" if side.score is None else f" ({side.score})")
