"""What the database keeps of matches."""

from games.matches.clock import Clock
from games.matches.models.match import Match
from games.matches.models.move import Move
from games.matches.models.presence import Heartbeats, Visit
from games.matches.models.presets import ClockPreset, MatchTarget
from games.matches.models.seat import Seat

__all__ = ["Clock", "ClockPreset", "Heartbeats", "Match", "MatchTarget", "Move", "Seat", "Visit"]
