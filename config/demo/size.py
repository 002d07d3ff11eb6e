from dataclasses import dataclass
from datetime import timedelta


@dataclass(frozen=True, slots=True)
class Size:
    """How much sample data to make."""

    players: int = 12
    #: For each player on each ladder. A rating is provisional until the tenth.
    matches: int = 12
    #: How long ago the players joined.
    age: timedelta = timedelta(weeks=6)
