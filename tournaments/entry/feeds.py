"""The entrant list, with its organisers' controls."""

from tournaments.entry import places
from tournaments.models import Entrant
from tournaments.reading.board import Board
from tournaments.reading.listed import Listed
from tournaments.reading.parts import Context, shared_part


@shared_part("entrants", "entry/entrant_lists", readers="by role")
def entrants(board: Board) -> Context:
    lists: dict[str, list[Listed]] = {"placed": [], "waiting": [], "incomplete": [], "withdrawn": []}
    for entrant in board.entrants.values():
        placed = entrant.first_round or entrant.status == Entrant.Status.ENTERED
        lists["placed" if placed else entrant.status].append(entrant)
    lists["placed"].sort(key=lambda entrant: (entrant.seed is None, entrant.seed))
    tournament = board.tournament
    return {
        "has_check_in": tournament.check_in_minutes and tournament.status in places.BEFORE_THE_START,
        **lists,
    }
