"""All that pages show of a tournament, read in a fixed number of queries."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models.users import shown_name
from accounts.moderation.blocks import block_between
from games.matches.models import Match
from games.matches.play.reading import read_matches
from tournaments.engine.advance import break_ends_at
from tournaments.engine.matches.rulings import as_played
from tournaments.engine.reckoning import Reckoning
from tournaments.engine.sides import Side, sides_at
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import UNDER_WAY
from tournaments.formats import snapshot
from tournaments.formats.snapshot import Round, Snapshot
from tournaments.models import Announcement, Entrant, Invitation, Table, Tournament
from tournaments.reading.budget import Budget
from tournaments.reading.listed import Listed, listed_in
from tournaments.reading.overruled import Overruled


class _Stored(NamedTuple):
    """What a table's row adds to the snapshot."""

    pk: int
    number: int
    match_id: str | None = None
    match_status: str | None = None
    decided_by: str | None = None
    decider_is_deleted: bool | None = None
    postponed_to: datetime | None = None
    agreed_at: datetime | None = None


class Dates(NamedTuple):
    """Of a league's matchday."""

    starts_at: datetime | None = None
    ends_at: datetime | None = None


_serials = count()


@lru_cache(maxsize=4096)
def _address(view: str, match_id: str) -> str:
    return reverse(view, args=[match_id])


@dataclass(frozen=True, slots=True, kw_only=True)
class Meeting:
    """A table, as anyone may see it: without its key."""

    table_id: int
    round: int
    number: int
    sides: tuple[Side[Listed], ...]
    slot: str
    remark: str
    decided: bool
    #: Whether its result counts for nobody, because one side left a league early.
    void: bool
    overruled: Overruled | None
    match_id: str | None
    match_status: str | None
    #: In a league, its own deadline in place of its matchday's, and the time that its sides have agreed.
    postponed_to: datetime | None = None
    agreed_at: datetime | None = None

    @property
    def can_be_watched(self) -> bool:
        return self.match_status in Match.UNFINISHED

    @property
    def url(self) -> str:
        """Where to watch or replay it. Blank if there is nothing to see."""
        if self.can_be_watched:
            return _address("table:match", self.match_id)
        played = self.overruled.played if self.overruled else self.sides
        was_played = sum(not side.absent for side in played) > 1
        if was_played and self.match_status == Match.Status.FINISHED:
            return _address("replay:match", self.match_id)
        return ""

    @property
    def goes_by_places(self) -> bool:
        """Among three or more it is the place that earns the points, and the scores may not show it."""
        return len(self.sides) > 2

    def side_of(self, entrant_id: int) -> Side[Listed] | None:
        return next((side for side in self.sides if side.entrant.pk == entrant_id), None)


class Asked(NamedTuple):
    """An invitation that has had no answer."""

    pk: int
    entrant_id: int
    sender: str
    recipient_id: int
    recipient: str
    replaces_id: int | None


class Board:
    """The same for every viewer, and shared between threads. Each part is read when first asked for."""

    def __init__(self, tournament: Tournament, *, after: "Board | None" = None) -> None:
        self.tournament = tournament
        self.serial = next(_serials)
        self._made_at = time.monotonic()
        self.budget: Budget = after.budget if after else Budget()
        #: Roughly how many entrants and seats it holds.
        self.size: int = after.size if after else 50
        #: What others have worked out from it, and want to keep for as long as it lasts.
        self.notes: dict[Hashable, Any] = {}
        self._last_reckoning: Reckoning | None = after._last_reckoning if after else None
        #: Held by whichever thread is making the next board.
        self.replacing: threading.Lock = after.replacing if after else threading.Lock()
        self._meetings: dict[tuple[int, int], Meeting] = {}
        self._seats: dict[int, dict[int, int]] = {}

    def read_like(self, other: "Board") -> None:
        """Ask the database now for all that `other` was asked, so that no page will wait for it."""
        parts = (
            "reckoning",
            "entrants",
            "organisers",
            "invitations",
            "_dates",
            "_tables",
            "_decided_matches",
        )
        for part in parts:
            if part in vars(other):
                getattr(self, part)

    @property
    def age(self) -> float:
        return time.monotonic() - self._made_at

    @property
    def has_started(self) -> bool:
        return self.tournament.status not in (Tournament.Status.DRAFT, Tournament.Status.OPEN)

    @cached_property
    def reckoning(self) -> Reckoning:
        tournament = self.tournament
        event = snapshot_of(tournament) if self.has_started else Snapshot(plan=tournament.plan, entrants=())
        self.size = max(self.size, len(event.entrants) * (len(event.rounds) + 1))
        # While a round's tables open, the results stay as they are.
        if self._last_reckoning is None or self._last_reckoning.event != event:
            self._last_reckoning = Reckoning(event)
        return self._last_reckoning

    @property
    def event(self) -> Snapshot:
        return self.reckoning.event

    @cached_property
    def entrants(self) -> dict[int, Listed]:
        """All who are on the list, in the order in which they entered."""
        _ = self.reckoning  # The draws first, so that nobody who is in one is missing.
        listed = listed_in(self.tournament)
        self.size = max(self.size, len(listed))
        return listed

    @cached_property
    def entrant_of(self) -> dict[int | None, Listed]:
        """By user."""
        return {user_id: each for each in self.entrants.values() for user_id in each.user_ids}

    @cached_property
    def field(self) -> list[Listed]:
        """Those who have a place."""
        if self.has_started:
            return [each for each in self.entrants.values() if each.first_round]
        return [each for each in self.entrants.values() if each.status == Entrant.Status.ENTERED]

    @cached_property
    def turns(self) -> dict[int, int]:
        """Where each entrant is on the waiting list, from 1."""
        waiting = (each.pk for each in self.entrants.values() if each.status == Entrant.Status.WAITING)
        return {pk: turn for turn, pk in enumerate(waiting, 1)}

    @cached_property
    def organisers(self) -> set[int]:
        return {self.tournament.organiser_id, *self.tournament.co_organisers.values_list("pk", flat=True)}

    @cached_property
    def announcements(self) -> list[Announcement]:
        """The latest first."""
        return list(self.tournament.shown_announcements())

    @cached_property
    def invitations(self) -> list[Asked]:
        stored = Invitation.objects.filter(entrant__tournament=self.tournament).order_by("pk")
        standing = stored.exclude(block_between("sender", "recipient"))
        people = (shown_name("sender"), "recipient", shown_name("recipient"))
        return [Asked(*row) for row in standing.values_list("pk", "entrant", *people, "replaces")]

    @cached_property
    def current(self) -> Round | None:
        """The last round drawn or, in a calendar, the matchday in course."""
        rounds = self.event.rounds
        if not (rounds and self.tournament.over_weeks) or self.reckoning.is_at_play_off:
            return rounds[-1] if rounds else None
        if self.tournament.status not in UNDER_WAY:
            played = (each for each in reversed(rounds) if any(table.places for table in each.tables))
            return next(played, rounds[0])
        now, calendar = timezone.now(), self._by_date
        begun = sum((self.dates_of(each.number).starts_at or now) < now for each in calendar)
        return next(filter(self._awaits_results, calendar[max(begun - 1, 0) :]), calendar[-1])

    @cached_property
    def _by_date(self) -> list[Round]:
        """A matchday can be moved past others."""
        first = self.tournament.starts_at
        return sorted(self.event.rounds, key=lambda each: self.dates_of(each.number).starts_at or first)

    def _awaits_results(self, round_: Round) -> bool:
        """A postponed table holds nobody up."""
        return not all(each.decided or each.postponed_to for each in self.meetings(round_))

    @cached_property
    def in_hand(self) -> Counter[int]:
        """By entrant, the matches of a calendar that have fallen behind the rest."""
        is_running = self.tournament.over_weeks and self.tournament.status in UNDER_WAY
        if not (is_running and self.current) or self.reckoning.is_at_play_off:
            return Counter()
        now, (*earlier, current) = timezone.now(), self._by_date[: self._by_date.index(self.current) + 1]
        is_past = (self.dates_of(current.number).ends_at or now) < now
        due = [meeting for each in earlier for meeting in self.meetings(each)]
        due += (meeting for meeting in self.meetings(current) if is_past or meeting.postponed_to)
        return Counter(side.entrant.pk for meeting in due if not meeting.decided for side in meeting.sides)

    def round(self, number: int) -> Round | None:
        """Round 0 is the current one. So is one that is not there, since a correction may have undone it."""
        return self.event.rounds[number - 1] if 0 < number <= len(self.event.rounds) else self.current

    @property
    def why_cancelled(self) -> str:
        """Blank if nobody said."""
        if self.tournament.cancel_reason or not self._had_too_few:
            return self.tournament.cancel_reason
        return gettext("There were too few entrants.")

    @cached_property
    def _had_too_few(self) -> bool:
        return self.tournament.log.filter(act="too_few", undone=False).exists()

    @cached_property
    def next_round_at(self) -> datetime:
        return break_ends_at(self.tournament)

    def dates_of(self, round_number: int) -> Dates:
        return self._dates.get(round_number, Dates())

    def deadline_of(self, meeting: Meeting) -> datetime | None:
        return meeting.postponed_to or self.dates_of(meeting.round).ends_at

    @cached_property
    def _dates(self) -> dict[int, Dates]:
        stored = self.tournament.rounds.values_list("number", "starts_at", "ends_at")
        return {number: Dates(*dates) for number, *dates in stored}

    @cached_property
    def _tables(self) -> dict[int, list[_Stored]]:
        stored = Table.objects.filter(round__tournament=self.tournament).order_by("number")
        by_round: dict[int, list[_Stored]] = defaultdict(list)
        columns = (
            "pk",
            "number",
            "match_id",
            "match__status",
            shown_name("decided_by"),
            "decided_by__is_deleted",
            "postponed_to",
            "agreed_at",
        )
        for row in stored.values_list("round__number", *columns):
            by_round[row[0]].append(_Stored._make(row[1:]))
        return by_round

    @cached_property
    def _decided_matches(self) -> dict[str, Match]:
        """The matches of the tables that an organiser decided. There are seldom any."""
        stored = [each for tables in list(self._tables.values()) for each in tables]
        ids = [each.match_id for each in stored if each.decided_by and each.match_id]
        return read_matches(ids) if ids else {}

    def meetings(self, round_: Round) -> list[Meeting]:
        return [self.meeting(round_.number, index) for index in range(len(round_.tables))]

    def meetings_of(self, entrant_id: int) -> list[Meeting]:
        return [each for round_ in self.event.rounds if (each := self.meeting_of(entrant_id, round_))]

    def meeting_of(self, entrant_id: int, round_: Round) -> Meeting | None:
        if round_.number not in self._seats:
            seated = enumerate(table.entrants for table in round_.tables)
            self._seats[round_.number] = {each: index for index, entrants in seated for each in entrants}
        index = self._seats[round_.number].get(entrant_id)
        return None if index is None else self.meeting(round_.number, index)

    def meeting(self, round_number: int, index: int) -> Meeting:
        if (round_number, index) not in self._meetings:
            self._meetings[round_number, index] = self._meeting(round_number, index)
        return self._meetings[round_number, index]

    def _meeting(self, round_number: int, index: int) -> Meeting:
        table = self.event.rounds[round_number - 1].tables[index]
        stored = self._tables[round_number]
        # A correction may have taken the table away since the results were read.
        row = stored[index] if index < len(stored) else _Stored(0, index + 1)
        entrants = [self.entrants[each] for each in table.entrants]
        return Meeting(
            table_id=row.pk,
            round=round_number,
            number=row.number,
            sides=sides_at(entrants, table),
            slot=table.slot,
            remark=table.remark,
            decided=bool(table.places),
            void=bool(table.places) and not self.reckoning.early_leavers.isdisjoint(table.entrants),
            overruled=self._overruled(row, table, entrants) if row.decided_by and table.places else None,
            match_id=row.match_id,
            match_status=row.match_status,
            postponed_to=row.postponed_to,
            agreed_at=row.agreed_at,
        )

    def _overruled(self, row: _Stored, table: snapshot.Table, entrants: list[Listed]) -> Overruled | None:
        """None if it was corrected back to what was played."""
        played = as_played(table, self._decided_matches.get(row.match_id or ""))
        by = None if row.decider_is_deleted else row.decided_by
        return None if played == table else Overruled(by, sides_at(entrants, played) if played else ())

    def byes(self, round_: Round) -> list[Listed]:
        return [self.entrants[entrant] for entrant in round_.byes]
