"""What a match that is over means for the entrants who were drawn at its table."""

from collections.abc import Collection, Sequence

from games.matches.models import Match
from tournaments.engine.results import Outcome


def outcome_of(match: Match, entrants: Sequence[int]) -> Outcome | None:
    """None if it was called off, through no fault of theirs."""
    seats = {seat.party: seat for seat in match.seated}
    if match.is_walkover:
        missing = {seat.party for seat in match.seated if seat.left}
        return walkover(entrants, came=[each for each in entrants if each in seats and each not in missing])
    if match.status == Match.Status.ABORTED:
        return None
    places = {party: seat.place for party, seat in seats.items() if seat.place}
    scores = {party: seat.score for party, seat in seats.items() if seat.score}
    return Outcome(
        places=tuple(places.get(each, len(seats) + 1) for each in entrants),
        scores=tuple(scores.get(each, 0) for each in entrants),
        absent=tuple(each for each in entrants if each not in seats),
    )


def walkover(entrants: Sequence[int], *, came: Collection[int]) -> Outcome:
    """For a table to which one entrant came, or none."""
    return Outcome(
        places=tuple(1 if each in came else len(came) + 1 for each in entrants),
        scores=None,
        absent=tuple(each for each in entrants if each not in came),
    )
