"""An entrant at a table and how they did there, as pages show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from tournaments.engine.results import Outcome
from tournaments.formats import snapshot
from tournaments.models import Entrant


class _HasId(Protocol):
    @property
    def pk(self) -> int: ...


#: The model, or the plain value that pages read.
AnEntrant = TypeVar("AnEntrant", bound=Entrant | _HasId)


@dataclass(frozen=True, slots=True)
class Side(Generic[AnEntrant]):
    entrant: AnEntrant
    place: int | None = None
    score: int | None = None
    absent: bool = False
    won: bool = False


def sides_at(entrants: Sequence[AnEntrant], result: Outcome | snapshot.Table) -> tuple[Side[AnEntrant], ...]:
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
