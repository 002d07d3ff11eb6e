"""Orders those who are level by the matches among themselves alone."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from tournaments.formats.snapshot import Figure, Step
from tournaments.formats.standings import tiebreaks
from tournaments.formats.standings.round_results import RoundResults
from tournaments.formats.standings.tiebreaks import Figures


def direct_encounter(results: RoundResults, level: Collection[int], *, once: bool = False) -> Figures:
    """The points won among `level`, each with the further steps that it took to part them."""
    among = _among(results, level)
    first = tiebreaks.points(among)
    steps: defaultdict[int, list[Step]] = defaultdict(list)
    # Each part that is still level, and whether its points have been compared yet.
    parts = [] if once else list(_parts(among, first))
    while parts:
        among, compared = parts.pop()
        name = "direct_difference" if compared else "direct_again"
        figures = tiebreaks.score_difference(among) if compared else tiebreaks.points(among)
        for entrant, figure in figures.items():
            steps[entrant].append(Step(name, figure))
        if not (compared and len({figure.value for figure in figures.values()}) == 1):
            parts += _parts(among, figures)
    return {entrant: replace(figure, steps=tuple(steps[entrant])) for entrant, figure in first.items()}


def values(figure: Figure) -> tuple[float, ...]:
    """What to compare. Two who are level have taken the same steps up to the one that parts them."""
    return figure.value, *(step.figure.value for step in figure.steps)


def _parts(among: RoundResults, figures: Figures) -> Iterator[tuple[RoundResults, bool]]:
    """The matches within each part that `figures` leaves level, and whether that part is the whole."""
    level = defaultdict(set)
    for entrant, figure in figures.items():
        level[figure.value].add(entrant)
    for part in level.values():
        within = _among(among, part)
        if any(within.values()):
            yield within, len(level) == 1


def _among(results: RoundResults, entrants: Collection[int]) -> RoundResults:
    rivals = set(entrants)
    return {
        entrant: [each for each in results[entrant] if not rivals.isdisjoint(each.opponents)]
        for entrant in rivals
    }
