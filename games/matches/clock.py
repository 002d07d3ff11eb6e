"""A match's clock, as pure values. All arithmetic on a player's time is here."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True, slots=True)
class Countdown:
    """The time of the seat to move: its turn, and then the seconds that it had in reserve."""

    turn_ends_at: datetime
    reserve: float

    @property
    def runs_out_at(self) -> datetime:
        return self.turn_ends_at + timedelta(seconds=self.reserve)

    def turn_left(self, now: datetime) -> float:
        return max((self.turn_ends_at - now).total_seconds(), 0)

    def reserve_left(self, now: datetime) -> float:
        overtime = max((now - self.turn_ends_at).total_seconds(), 0)
        return max(self.reserve - overtime, 0)


@dataclass(frozen=True, slots=True)
class Clock:
    """Seconds for each turn, and a reserve that each seat spends on the turns that take longer."""

    turn: int = 30
    reserve: int = 60

    @property
    def columns(self) -> dict[str, int]:
        """As the row of a match or a tournament keeps it."""
        return {"turn_seconds": self.turn, "reserve_seconds": self.reserve}

    def start_turn(self, at: datetime, *, reserve_left: float) -> Countdown:
        return Countdown(at + timedelta(seconds=self.turn), reserve_left)
