"""Points and tiebreaks, each with its working. Unplayed rounds follow FIDE's C.07 of 2023."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum
from typing import overload

from tournaments.formats.snapshot import Figure, Term
from tournaments.formats.standings.round_results import Kind, RoundResult, RoundResults

Figures = dict[int, Figure]

_VOLUNTARY = (Kind.ABSENT, Kind.UNPLAYED, Kind.WITHDRAWN)


# Not frozen, which would make thousands of them slower to build.
@dataclass(slots=True)
class _Working(Sequence[Term]):
    """Makes its terms when they are read: a large round robin has a million, and a page shows few."""

    results: Sequence[RoundResult]
    values: Sequence[float]
    cut: int | None

    def __len__(self) -> int:
        return len(self.values)

    @overload
    def __getitem__(self, index: int) -> Term: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Term]: ...
    def __getitem__(self, index: int | slice) -> Term | Sequence[Term]:
        if isinstance(index, slice):
            return tuple(self)[index]
        result = self.results[index]
        return Term(
            round=result.round,
            value=self.values[index],
            kind=result.kind.value,
            opponents=result.opponents,
            counted=index % len(self) != self.cut,
        )


def _figure(results: Sequence[RoundResult], values: Sequence[float], cut: int | None = None) -> Figure:
    total = fsum(values) - (0 if cut is None else values[cut])
    # Rounded so that thirds of a point tie however they were added up, and never as a negative zero.
    return Figure(round(total, 9) + 0.0, _Working(results, values, cut))


def results_behind(figure: Figure) -> Sequence[RoundResult]:
    """One for each term of its working."""
    assert isinstance(figure.working, _Working)
    return figure.working.results


def points(results: RoundResults) -> Figures:
    return {entrant: _figure(own, [each.points for each in own]) for entrant, own in results.items()}


def score_difference(results: RoundResults) -> Figures:
    return {entrant: _figure(own, [each.difference for each in own]) for entrant, own in results.items()}


class Opposition:
    """The tiebreaks that measure whom an entrant met.

    A round that they did not play counts as one against a dummy with their own score, except that in an
    all-play-all a walkover counts as played. For their opponents' sake, each round after a withdrawal is
    worth `draw` points.
    """

    def __init__(self, results: RoundResults, *, draw: float = 0.5, all_play_all: bool = False) -> None:
        self.results = results
        scores = {entrant: fsum([each.points for each in own]) for entrant, own in results.items()}
        self.adjusted = {
            entrant: scores[entrant] + draw * [each.kind for each in own].count(Kind.WITHDRAWN)
            for entrant, own in results.items()
        }
        adjusted = self.adjusted.__getitem__
        #: For each result, the total score of those faced.
        self.faced = {
            entrant: [
                sum(map(adjusted, each.opponents))
                if all_play_all or each.kind is Kind.PLAYED
                else scores[entrant]
                for each in own
            ]
            for entrant, own in results.items()
        }

    def buchholz(self) -> Figures:
        return {entrant: _figure(own, self.faced[entrant]) for entrant, own in self.results.items()}

    def buchholz_cut_1(self) -> Figures:
        """Without the lowest term, though a round missed by choice goes first."""
        figures = {}
        for entrant, own in self.results.items():
            faced = self.faced[entrant]
            missed = [index for index, each in enumerate(own) if each.kind in _VOLUNTARY]
            cut = min(missed or range(len(own)), key=faced.__getitem__, default=None)
            figures[entrant] = _figure(own, faced, cut)
        return figures

    def sonneborn_berger(self) -> Figures:
        return {
            entrant: _figure(
                own, [each.points * met for each, met in zip(own, self.faced[entrant], strict=True)]
            )
            for entrant, own in self.results.items()
        }

    def opponents_average(self) -> Figures:
        """Each term is already divided by the number of opponents, so the terms add up to the average."""
        figures = {}
        for entrant, own in self.results.items():
            count = sum(len(each.opponents) if each.kind is Kind.PLAYED else 1 for each in own)
            figures[entrant] = _figure(own, [met / count for met in self.faced[entrant]])
        return figures
