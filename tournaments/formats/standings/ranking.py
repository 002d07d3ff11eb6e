"""Puts a field in order by points and tiebreaks."""

from collections.abc import Iterable

from tournaments.formats.snapshot import Entrant, Snapshot, Standing
from tournaments.formats.standings import tiebreaks
from tournaments.formats.standings.round_results import RoundResults
from tournaments.formats.standings.tiebreaks import Figures


def ranked(event: Snapshot, results: RoundResults, breaks: dict[str, Figures]) -> list[Standing]:
    """By points, `breaks` with the score difference before or after, then seed. The disqualified are last."""
    points = tiebreaks.points(results)
    difference = {"score_difference": tiebreaks.score_difference(results)}
    breaks = difference | breaks if event.plan.difference_first else breaks | difference

    def merit(entrant: Entrant) -> tuple[float, ...]:
        figures = [-each[entrant.id].value for each in (points, *breaks.values())]
        return entrant.disqualified, *figures, entrant.seed

    return placed(sorted(event.entrants, key=merit), results, points, breaks)


def placed(
    order: Iterable[Entrant], results: RoundResults, points: Figures, breaks: dict[str, Figures]
) -> list[Standing]:
    return [
        Standing(
            entrant=entrant.id,
            place=place,
            points=points[entrant.id],
            tiebreaks={name: figures[entrant.id] for name, figures in breaks.items()},
            losses=sum([each.lost for each in results[entrant.id]]),
        )
        for place, entrant in enumerate(order, 1)
    ]
