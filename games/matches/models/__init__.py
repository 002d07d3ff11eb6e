from games.matches.models.match import Match, Move, Seat
from games.matches.models.presets import Clock, ClockPreset, MatchTarget
from games.matches.models.signs_of_life import Heartbeats, Visit

__all__ = ["Clock", "ClockPreset", "Heartbeats", "Match", "MatchTarget", "Move", "Seat", "Visit"]
