"""What is stored of a tournament."""

from tournaments.models.announcements import Announcement
from tournaments.models.arrangements import Arrangement
from tournaments.models.entrants import Entrant, Invitation, Member
from tournaments.models.links import PersonalLink
from tournaments.models.log import Journal, LogEntry
from tournaments.models.rounds import Place, ResultReport, Round, Table
from tournaments.models.seasons import NameLink, Season
from tournaments.models.tournament import Tournament

__all__ = [
    "Announcement",
    "Arrangement",
    "Entrant",
    "Invitation",
    "Journal",
    "LogEntry",
    "Member",
    "NameLink",
    "PersonalLink",
    "Place",
    "ResultReport",
    "Round",
    "Season",
    "Table",
    "Tournament",
]
