"""A match's clock, as pure values. All arithmetic on a player's time is here."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import ClassVar

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

SLOW_DAYS = (1, 3, 7)


class Pace(TextChoices):
    LIVE = "live", _("Live")
    SLOW = "slow", _("By turns")
    NONE = "none", _("Untimed")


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

    pace: ClassVar[Pace] = Pace.LIVE

    turn: int = 30
    reserve: int = 60

    @property
    def columns(self) -> dict[str, int]:
        """As the row of a match or a tournament keeps it. A match's pace is live unless it is given."""
        return {"turn_seconds": self.turn, "reserve_seconds": self.reserve}

    def start_turn(self, at: datetime, *, reserve_left: float) -> Countdown:
        return Countdown(at + timedelta(seconds=self.turn), reserve_left)


@dataclass(frozen=True, slots=True)
class SlowClock:
    """Days for each turn, and no reserve."""

    pace: ClassVar[Pace] = Pace.SLOW
    reserve: ClassVar[int] = 0

    days: int

    @property
    def turn(self) -> int:
        return int(timedelta(days=self.days).total_seconds())

    @property
    def columns(self) -> dict[str, int | str]:
        return {"pace": self.pace, "turn_seconds": self.turn, "reserve_seconds": 0}


@dataclass(frozen=True, slots=True)
class NoClock:
    """Nobody times out."""

    pace: ClassVar[Pace] = Pace.NONE
    turn: ClassVar[None] = None
    reserve: ClassVar[int] = 0

    @property
    def columns(self) -> dict[str, int | str]:
        return {"pace": self.pace, "turn_seconds": 0, "reserve_seconds": 0}


AnyClock = Clock | SlowClock | NoClock


def clock_from_columns(pace: str, turn_seconds: int, reserve_seconds: int) -> AnyClock:
    if pace == Pace.LIVE:
        return Clock(turn_seconds, reserve_seconds)
    return SlowClock(timedelta(seconds=turn_seconds).days) if pace == Pace.SLOW else NoClock()
