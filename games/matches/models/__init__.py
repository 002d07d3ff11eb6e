"""What the database keeps of matches."""

from games.matches.clock import AnyClock, Clock, NoClock, Pace, SlowClock
from games.matches.models.match import Match
from games.matches.models.move import Move
from games.matches.models.presence import Heartbeats, Visit
from games.matches.models.presets import ClockPreset, MatchTarget
from games.matches.models.seat import Seat

__all__ = [
    "AnyClock",
    "Clock",
    "ClockPreset",
    "Heartbeats",
    "Match",
    "MatchTarget",
    "Move",
    "NoClock",
    "Pace",
    "Seat",
    "SlowClock",
    "Visit",
]
