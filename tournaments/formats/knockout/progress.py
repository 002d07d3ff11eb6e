"""How far a knockout has got. Trees and larger tables both work it out afresh from the results."""

from collections import defaultdict
from dataclasses import dataclass, field

from tournaments.formats.knockout.boxes import Bracket
from tournaments.formats.snapshot import Snapshot, Table


@dataclass(frozen=True, slots=True)
class Drawn:
    round_number: int
    index: int
    table: Table


@dataclass(frozen=True, slots=True, order=True)
class Exit:
    """Where someone's tournament ended. The greater is the better."""

    stage: int
    #: Orders those of one stage: minus their place at the table, for one.
    merit: int = 0


@dataclass(slots=True)
class Progress:
    """A stage is a set of tables played together: a round, unless a correction has some replayed."""

    #: The tables that can be drawn now, by stage.
    ready: defaultdict[int, list[Table]] = field(default_factory=lambda: defaultdict(list))
    #: The stage of each slot whose table follows from the results before it. Any other table is stale.
    sound: dict[str, int] = field(default_factory=dict)
    #: Everyone who is out.
    exits: dict[int, Exit] = field(default_factory=dict)
    #: For those still in, what orders them. The greater is the better.
    headway: dict[int, tuple[int, ...]] = field(default_factory=dict)
    #: Those who play for third place, and so can no longer finish above a finalist.
    consoled: dict[int, Exit] = field(default_factory=dict)
    brackets: list[Bracket] = field(default_factory=list)
    #: How many rounds it takes if nobody withdraws, without a final's reset until that is due.
    stages: int = 0
    #: Those who left their group so early that their results count for nobody.
    early_leavers: set[int] = field(default_factory=set)
    #: Those who did not get from a league into its play-off.
    left_behind: set[int] = field(default_factory=set)

    def is_in(self, entrant: int) -> bool:
        return entrant not in self.exits and entrant not in self.left_behind

    def staying_power(self, entrant: int) -> tuple[int, ...]:
        """Sorts those still in by how far they have got, then whoever went out later."""
        if ending := self.exits.get(entrant) or self.consoled.get(entrant):
            return 1, -ending.stage, -ending.merit
        return 0, *(-each for each in self.headway.get(entrant, ()))


class Field:
    """What a knockout looks up about its entrants and their tables."""

    def __init__(self, event: Snapshot) -> None:
        self.seeds = {entrant.id: entrant.seed for entrant in event.entrants}
        self.gone = {entrant.id for entrant in event.entrants if entrant.last_round is not None}
        self.lenient = event.plan.lenient_absence
        self.drawn = [
            Drawn(each.number, index, table)
            for each in event.rounds
            for index, table in enumerate(each.tables)
        ]

    def staying(self, entrants: list[int]) -> list[int]:
        return [entrant for entrant in entrants if entrant not in self.gone]

    def forfeited(self, table: Table) -> tuple[int, ...]:
        """Those who can't go on from a table, whoever else came."""
        return () if self.lenient else table.absent

    def finish(self, table: Table) -> list[int]:
        """A decided table's entrants, best first. The better seed wins a tie, one between absentees too."""
        assert table.places
        places = dict(zip(table.entrants, table.places, strict=True))
        return sorted(
            places, key=lambda entrant: (entrant in table.absent, places[entrant], self.seeds[entrant])
        )
