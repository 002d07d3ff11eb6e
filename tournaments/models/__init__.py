from tournaments.models.entrants import Entrant, Member
from tournaments.models.rounds import Place, Round, Table
from tournaments.models.tournament import LogEntry, Tournament

__all__ = ["Entrant", "LogEntry", "Member", "Place", "Round", "Table", "Tournament"]
