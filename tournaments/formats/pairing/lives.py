"""Lives: an entrant is out at their Nth loss, and the last one in wins."""

from dataclasses import replace
from math import inf

from tournaments.formats.pairing.by_score import paired_round
from tournaments.formats.pairing.meetings import available
from tournaments.formats.snapshot import Entrant, Round, Snapshot, Standing
from tournaments.formats.standings.ranking import ranked
from tournaments.formats.standings.round_results import RoundResult, round_results_of
from tournaments.formats.standings.tiebreaks import Opposition


def rounds_expected(event: Snapshot) -> None:
    return None


def needs_winner(event: Snapshot, slot: str) -> bool:
    return True


def next_round(event: Snapshot) -> Round | None:
    field = set(available(event))
    scores = {
        each.entrant: -each.losses
        for each in standings(event)
        if each.entrant in field and each.losses < event.plan.lives
    }
    return paired_round(event, scores) if len(scores) > 1 else None


def standings(event: Snapshot) -> list[Standing]:
    """Whoever went out later is higher, then whoever has lost less. Points and tiebreaks order the rest."""
    results = round_results_of(event, bye_points=0)
    entrants = {entrant.id: entrant for entrant in event.entrants}
    by_points = [
        replace(each, out_in=_out_in(entrants[each.entrant], results[each.entrant], event.plan.lives))
        for each in ranked(event, results, {"buchholz": Opposition(results).buchholz()})
    ]

    def staying_power(each: Standing) -> tuple[float, ...]:
        return (
            entrants[each.entrant].disqualified,
            -(inf if each.out_in is None else each.out_in),
            each.losses,
        )

    return [replace(each, place=place) for place, each in enumerate(sorted(by_points, key=staying_power), 1)]


def _out_in(entrant: Entrant, results: list[RoundResult], lives: int) -> int | None:
    lost_in = [result.round for result in results if result.lost]
    return lost_in[lives - 1] if len(lost_in) >= lives else entrant.last_round
