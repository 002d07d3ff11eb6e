"""An entrant at a table and how they did there, as pages show it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.engine.results import Outcome
from tournaments.formats import snapshot
from tournaments.models import Entrant


@dataclass(frozen=True, slots=True)
class Side:
    entrant: Entrant
    place: int | None = None
    score: int | None = None
    absent: bool = False
    won: bool = False


def sides_at(entrants: Sequence[Entrant], result: Outcome | snapshot.Table) -> tuple[Side, ...]:
    places, scores = result.places, result.scores
    return tuple(
        Side(
            entrant,
            place=places[seat] if places else None,
            score=scores[seat] if scores else None,
            absent=entrant.pk in result.absent,
            won=bool(places and places[seat] == 1 < max(places)) and entrant.pk not in result.absent,
        )
        for seat, entrant in enumerate(entrants)
    )
