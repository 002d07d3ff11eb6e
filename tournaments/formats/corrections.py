"""What follows from changing a result after later rounds were drawn."""

from dataclasses import dataclass

from tournaments.formats.event import Event, Table


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """A later table whose entrants change. Its result, if it had one, no longer counts."""

    round_number: int
    #: Its index in that round before the correction. None for a table that is new.
    table_index: int | None
    before: Table | None
    #: Without a result. None if the table goes: its position is drawn again when its entrants are known.
    after: Table | None


@dataclass(frozen=True, slots=True)
class Correction:
    """Store `event` whole: byes change too, and rounds left with no table go from the end.

    Tables that stay keep their round and their order, and new ones follow them.
    An earlier round can be left with a table to play, and the next draw waits for it.
    """

    event: Event
    changes: tuple[Change, ...] = ()
