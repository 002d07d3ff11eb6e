"""What is stored of a tournament."""

from tournaments.models.entrants import Entrant, Invitation, Member
from tournaments.models.rounds import Place, ResultReport, Round, Table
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
