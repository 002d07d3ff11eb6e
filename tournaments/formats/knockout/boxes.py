"""The plain values from which a bracket is drawn."""

from dataclasses import dataclass
from enum import StrEnum

from tournaments.formats.snapshot import Table


class Part(StrEnum):
    MAIN = "main"
    WINNERS = "winners"
    LOSERS = "losers"
    GRAND_FINAL = "grand-final"
    THIRD_PLACE = "third-place"


class Title(StrEnum):
    #: Known by its number within its bracket.
    ROUND = "round"
    QUARTER_FINALS = "quarter-finals"
    SEMI_FINALS = "semi-finals"
    FINAL = "final"
    #: The second final, played only if the first was its loser's first loss.
    RESET = "reset"
    THIRD_PLACE = "third-place"


@dataclass(frozen=True, slots=True, kw_only=True)
class Seat:
    #: None while it is not known, and for a seat that stays empty.
    entrant: int | None = None
    #: Whether it is known that nobody will sit here.
    empty: bool = False
    #: The slot of the box, or the name of the group, that fills it. Blank for a seed.
    source: str = ""
    #: Which place there leads here: at a table of two, 1 is the winner and 2 the loser.
    source_place: int = 0
    #: Whether they won here, or were among those who go on.
    through: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Box:
    """A position in the tree. It gets no table if too few reach it: that is a bye."""

    slot: str
    seats: tuple[Seat, ...]
    #: Once it is drawn: the table, and where it is.
    table: Table | None = None
    round_number: int | None = None
    table_index: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Column:
    #: From 1 within its bracket.
    number: int
    title: Title
    #: From top to bottom.
    boxes: tuple[Box, ...]


@dataclass(frozen=True, slots=True)
class Bracket:
    part: Part
    columns: tuple[Column, ...]
