"""Swiss: a fixed number of rounds, in which those with like scores meet."""

from bisect import insort
from statistics import fmean

from tournaments.formats.pairing.by_score import paired_round
from tournaments.formats.pairing.meetings import at_hand
from tournaments.formats.pairing.seating import seated_round
from tournaments.formats.snapshot import Round, Snapshot, Standing
from tournaments.formats.standings.ranking import ranked
from tournaments.formats.standings.round_results import (
    Kind,
    RoundResult,
    RoundResults,
    points_by_place,
    round_results_of,
)
from tournaments.formats.standings.tiebreaks import Opposition


def rounds_expected(event: Snapshot) -> int:
    """As planned, or enough to leave one unbeaten among those who started."""
    starters = sum(entrant.first_round == 1 for entrant in event.entrants)
    return event.plan.rounds or max(1, (starters - 1).bit_length())


def needs_winner(event: Snapshot, slot: str) -> bool:
    return False


def has_rounds_left(event: Snapshot) -> bool:
    return len(event.rounds) < rounds_expected(event) and len(at_hand(event)) > 1


def next_round(event: Snapshot) -> Round | None:
    if not has_rounds_left(event):
        return None
    field = at_hand(event)
    scores = {each.entrant: each.points.value for each in standings(event) if each.entrant in field}
    if event.plan.table_size > 2:
        return seated_round(event, scores)
    return paired_round(event, scores, rounds_after=rounds_expected(event) - len(event.rounds) - 1)


def standings(event: Snapshot) -> list[Standing]:
    results = _every_round(event)
    opposition = Opposition(results, draw=fmean(points_by_place(event.plan)))
    if event.plan.table_size > 2:
        return ranked(event, results, {"opponents_average": opposition.opponents_average()})
    breaks = {
        "buchholz_cut_1": opposition.buchholz_cut_1(),
        "buchholz": opposition.buchholz(),
        "sonneborn_berger": opposition.sonneborn_berger(),
    }
    return ranked(event, results, breaks)


def _every_round(event: Snapshot) -> RoundResults:
    """The results, with the rounds missed before a late entry, while away or after leaving."""
    results = round_results_of(event, bye_points=points_by_place(event.plan)[0])
    for each in event.rounds:
        drawn = each.drawn
        for entrant in event.entrants:
            if entrant.id not in drawn:
                gone = entrant.last_round is not None and each.number > entrant.last_round
                kind = Kind.WITHDRAWN if gone and each.number >= entrant.first_round else Kind.UNPLAYED
                insort(results[entrant.id], RoundResult(each.number, kind))
    return results
