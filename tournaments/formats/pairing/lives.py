"""Lives: an entrant is out at their Nth loss, and the last one in wins. A round missed is a loss."""

from bisect import insort
from dataclasses import replace
from math import inf

from tournaments.formats.pairing.by_score import paired_round
from tournaments.formats.pairing.meetings import at_hand
from tournaments.formats.snapshot import Entrant, Round, Snapshot, Standing
from tournaments.formats.standings.ranking import ranked
from tournaments.formats.standings.round_results import Kind, RoundResult, RoundResults, round_results_of
from tournaments.formats.standings.tiebreaks import Opposition


def rounds_expected(event: Snapshot) -> None:
    return None


def needs_winner(event: Snapshot, slot: str) -> bool:
    return True


def next_round(event: Snapshot) -> Round | None:
    field = at_hand(event)
    scores = {
        each.entrant: -each.losses
        for each in standings(event)
        if each.entrant in field and each.losses < event.plan.lives
    }
    return paired_round(event, scores) if len(scores) > 1 else None


def standings(event: Snapshot) -> list[Standing]:
    """Whoever went out later is higher, then whoever has lost less. Points and tiebreaks order the rest."""
    results, field = _every_round(event), at_hand(event)
    entrants = {entrant.id: entrant for entrant in event.entrants}
    by_points = [
        replace(each, out_in=_out_in(entrants[each.entrant], results[each.entrant], event.plan.lives))
        for each in ranked(event, results, {"buchholz": Opposition(results).buchholz()})
    ]

    def staying_power(each: Standing) -> tuple[float, ...]:
        return (
            entrants[each.entrant].disqualified,
            -(inf if each.out_in is None else each.out_in),
            each.out_in is None and each.entrant not in field,
            each.losses,
        )

    return [replace(each, place=place) for place, each in enumerate(sorted(by_points, key=staying_power), 1)]


def missed(event: Snapshot) -> set[tuple[int, int]]:
    """Each entrant and round number that cost a life without a table: before a late entry, or while away."""
    return {
        (entrant, result.round)
        for entrant, results in _every_round(event).items()
        for result in results
        if result.kind is Kind.UNPLAYED
    }


def _every_round(event: Snapshot) -> RoundResults:
    results = round_results_of(event, bye_points=0)
    drawn = {each.number: each.drawn for each in event.rounds}
    for entrant in event.entrants:
        own = results[entrant.id]
        for number in list(drawn)[: entrant.last_round]:
            if entrant.id not in drawn[number]:
                earlier = [result for result in own if result.round < number]
                if sum(result.lost for result in earlier) >= event.plan.lives:
                    break
                if _is_missed(event, entrant, number, earlier):
                    insort(own, RoundResult(number, Kind.UNPLAYED, lost=True))
    return results


def _is_missed(event: Snapshot, entrant: Entrant, number: int, earlier: list[RoundResult]) -> bool:
    """Of a round with no table and no bye. For a leaver, a correction may have left that gap."""
    if entrant.last_round is None or entrant.away or number < entrant.first_round:
        return True
    drawn = [result for result in earlier if result.kind is not Kind.UNPLAYED]
    return not event.plan.lenient_absence and bool(drawn) and drawn[-1].kind is Kind.ABSENT


def _out_in(entrant: Entrant, results: list[RoundResult], lives: int) -> int | None:
    lost_in = [result.round for result in results if result.lost]
    return lost_in[lives - 1] if len(lost_in) >= lives else entrant.last_round
