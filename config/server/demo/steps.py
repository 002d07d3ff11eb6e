"""What the demo is made of. A new kind of sample data is a module with a line in `STEPS`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from config.server.demo import matches, players, season, tournaments
from config.server.demo.schedule import Size


@dataclass(frozen=True, slots=True)
class Step:
    """Both functions skip what is done already, keep their transactions short, and give a count."""

    noun: str
    add: Callable[[Size], int]
    remove: Callable[[], int]


#: Each may build on those before it, so they are removed from last to first.
STEPS = (
    Step("players", players.add, players.remove),
    Step("matches", matches.add, matches.remove),
    Step("tournaments", tournaments.add, tournaments.remove),
    Step("seasons", season.add, season.remove),
)


def add_all(size: Size) -> Iterator[tuple[str, int]]:
    for step in STEPS:
        yield step.noun, step.add(size)


def remove_all() -> Iterator[tuple[str, int]]:
    for step in reversed(STEPS):
        yield step.noun, step.remove()
