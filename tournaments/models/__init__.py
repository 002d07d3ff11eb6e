from tournaments.models.entrants import Entrant, Invitation, Member
from tournaments.models.reports import ResultReport
from tournaments.models.rounds import Place, Round, Table
from tournaments.models.tournament import LogEntry, Tournament

__all__ = [
    "Entrant",
    "Invitation",
    "LogEntry",
    "Member",
    "Place",
    "ResultReport",
    "Round",
    "Table",
    "Tournament",
]
