"""All that the public pages show of a tournament, read in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache

from django.db.models import Prefetch
from django.urls import reverse

from games.matches.models import Match
from tournaments.engine.advance import break_ends_at
from tournaments.engine.sides import Side, sides_at
from tournaments.engine.snapshot import snapshot_of
from tournaments.formats import catalog
from tournaments.formats.knockout import bracket
from tournaments.formats.snapshot import Round, Snapshot, Standing
from tournaments.models import Entrant, Member, Table, Tournament

#: A table's number, and its match's id and status.
_Stored = tuple[int, str | None, str | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Meeting:
    """A table, as anyone may see it: without its key."""

    round: int
    number: int
    sides: tuple[Side, ...]
    slot: str
    remark: str
    decided: bool
    match_id: str | None
    match_status: str | None

    @property
    def can_be_watched(self) -> bool:
        return self.match_status in Match.LIVE

    @property
    def url(self) -> str:
        """Where to watch or replay it. Blank if there is nothing to see."""
        if self.can_be_watched:
            return reverse("table:match", args=[self.match_id])
        was_played = sum(not side.absent for side in self.sides) > 1
        if was_played and self.match_status == Match.Status.FINISHED:
            return reverse("replay:match", args=[self.match_id])
        return ""

    def side_of(self, entrant_id: int) -> Side | None:
        return next((side for side in self.sides if side.entrant.pk == entrant_id), None)


class Reckoning:
    """What follows from the results alone. Its parts are worked out when first asked for."""

    def __init__(self, event: Snapshot) -> None:
        self.event = event

    @cached_property
    def standings(self) -> list[Standing]:
        return catalog.standings(self.event) if self.event.rounds else []

    @cached_property
    def groups(self) -> dict[str, list[Standing]]:
        return bracket.group_standings(self.event) if self.event.rounds else {}

    @cached_property
    def brackets(self) -> list[bracket.Bracket]:
        return bracket.brackets(self.event) if self.event.rounds else []

    @cached_property
    def rounds_expected(self) -> int | None:
        return catalog.rounds_expected(self.event)


@lru_cache(maxsize=16)
def _reckoning(tournament: Tournament, revision: int) -> Reckoning:
    """Every open page asks again after each result, and they share one reading of it."""
    return Reckoning(snapshot_of(tournament))


class Board:
    def __init__(self, tournament: Tournament, viewer_id: int | None = None) -> None:
        self.tournament = tournament
        self.viewer_id = viewer_id
        self.reckoning = _reckoning(tournament, tournament.revision)
        self.event = self.reckoning.event

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        members = Prefetch("members", Member.objects.select_related("user"))
        return {entrant.pk: entrant for entrant in self.tournament.entrants.prefetch_related(members)}

    @cached_property
    def own(self) -> Entrant | None:
        """The viewer's entrant, if it is in the field."""
        for entrant in self.entrants.values() if self.viewer_id else ():
            if entrant.first_round and any(each.user_id == self.viewer_id for each in entrant.members.all()):
                return entrant
        return None

    @property
    def current(self) -> Round | None:
        return self.event.rounds[-1] if self.event.rounds else None

    @cached_property
    def next_round_at(self) -> datetime:
        return break_ends_at(self.tournament)

    @cached_property
    def _tables(self) -> dict[int, list[_Stored]]:
        stored = Table.objects.filter(round__tournament=self.tournament).order_by("number")
        by_round: dict[int, list[_Stored]] = defaultdict(list)
        for row in stored.values_list("round__number", "number", "match_id", "match__status"):
            by_round[row[0]].append(row[1:])
        return by_round

    def meetings(self, round_: Round, *, of: int | None = None) -> list[Meeting]:
        """A round's tables, or only the one `of` an entrant."""
        return [
            self.meeting(round_.number, index)
            for index, table in enumerate(round_.tables)
            if of is None or of in table.entrants
        ]

    def meeting(self, round_number: int, index: int) -> Meeting:
        table = self.event.rounds[round_number - 1].tables[index]
        stored = self._tables[round_number]
        # A correction may have taken the table away since the results were read.
        number, match_id, status = stored[index] if index < len(stored) else (index + 1, None, None)
        sides = sides_at([self.entrants[each] for each in table.entrants], table)
        return Meeting(
            round=round_number,
            number=number,
            sides=sides,
            slot=table.slot,
            remark=table.remark,
            decided=bool(table.places),
            match_id=match_id,
            match_status=status,
        )

    def byes(self, round_: Round) -> list[Entrant]:
        return [self.entrants[entrant] for entrant in round_.byes]
