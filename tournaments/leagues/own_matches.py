"""An entrant's matches as that entrant sees them: against whom, how each stands, and what waits for them."""

from dataclasses import asdict, dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from tournaments.engine.league.state import Report, Stage, State, for_states, states_of
from tournaments.engine.log import result_in_words
from tournaments.engine.sides import Side
from tournaments.leagues.wording import moment
from tournaments.models import Table
from tournaments.reading.board import Board, Meeting
from tournaments.reading.listed import Listed

#: What the other side may be waiting for. The first two run out if they are left.
_ANSWERS = ("accept_offer", "object", "accept_time")


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnMatch:
    entrant_id: int
    meeting: Meeting
    state: State
    #: Its matchday's.
    starts_at: datetime | None
    has_begun: bool
    is_overdue: bool

    @property
    def is_at_home(self) -> bool:
        return self.meeting.sides[0].entrant.pk == self.entrant_id

    @property
    def own(self) -> Side[Listed]:
        return self.meeting.sides[not self.is_at_home]

    @property
    def rival(self) -> Side[Listed]:
        return self.meeting.sides[self.is_at_home]

    @property
    def may(self) -> frozenset[str]:
        return self.state.may(self.entrant_id)

    @property
    def awaits_answer(self) -> bool:
        return not self.may.isdisjoint(_ANSWERS)

    @property
    def is_over(self) -> bool:
        return self.state.stage in (Stage.DECIDED, Stage.UNPLAYED)

    @property
    def their_report(self) -> Report | None:
        return self.state.report_by(self.rival.entrant.pk)

    @property
    def they_say(self) -> str:
        return self._in_words(self.their_report)

    @property
    def we_say(self) -> str:
        return self._in_words(self.state.report_by(self.entrant_id))

    @property
    def verdict(self) -> str:
        if self.state.stage == Stage.UNPLAYED:
            return _("Not played")
        if self.meeting.void:
            return _("Void: one side left early")
        if self.own.absent:
            return _("Nobody came") if self.rival.absent else _("Lost by walkover")
        if self.own.won:
            return _("Won by walkover") if self.rival.absent else _("Match won")
        return _("Match lost") if self.rival.won else _("Tied")

    @property
    def news(self) -> str:
        """How it stands, in a line."""
        if self.is_over:
            return self.verdict
        if self.state.stage == Stage.PLAYING:
            return _("Being played online")
        if self.state.stage == Stage.DISPUTED:
            return _("In dispute")
        if self.state.stage == Stage.REPORTED:
            return _("Confirm the result") if self.awaits_answer else _("Waiting for them to confirm")
        if "accept_offer" in self.may:
            return _("They offer to play online")
        if self.state.proposal and "accept_time" in self.may:
            return _("They propose %(when)s") % {"when": moment(self.state.proposal.at)}
        return self.when

    @property
    def when(self) -> str:
        if self.is_overdue:
            return _("Past its deadline")
        if self.state.agreed_at:
            return _("Agreed for %(when)s") % {"when": moment(self.state.agreed_at)}
        if self.state.deadline and (self.has_begun or self.meeting.postponed_to):
            return _("Play by %(when)s") % {"when": moment(self.state.deadline)}
        return capfirst(moment(self.starts_at)) if self.starts_at else ""

    def _in_words(self, report: Report | None) -> str:
        if report is None:
            return ""
        names = [str(side.entrant) for side in self.meeting.sides]
        words = result_in_words(asdict(report.outcome) | {"entrants": self.state.sides}, names)
        return words.replace("\N{EN DASH}", "\N{EN DASH}\N{WORD JOINER}")  # A score stays on one line.


def matches_of(board: Board, entrant_id: int) -> tuple[OwnMatch, ...]:
    """In the calendar's order. They are read once for each board."""
    if (OwnMatch, entrant_id) not in board.notes:
        board.notes[OwnMatch, entrant_id] = _read(board, entrant_id)
    matches: tuple[OwnMatch, ...] = board.notes[OwnMatch, entrant_id]
    return matches


def match_at(board: Board, entrant_id: int, table_id: int) -> OwnMatch | None:
    return next((each for each in matches_of(board, entrant_id) if each.meeting.table_id == table_id), None)


def next_of(matches: tuple[OwnMatch, ...]) -> OwnMatch | None:
    """One that waits for their answer or is being played, or else the soonest that they have yet to play."""

    def urgency(match: OwnMatch) -> tuple[object, ...]:
        state = match.state
        is_out_of_their_hands = state.stage in (Stage.REPORTED, Stage.DISPUTED)
        due = state.agreed_at or state.deadline
        return (
            [act not in match.may for act in _ANSWERS],
            state.stage != Stage.PLAYING,
            is_out_of_their_hands,
            due,
        )

    return min((each for each in matches if not each.is_over), key=urgency, default=None)


def _read(board: Board, entrant_id: int) -> tuple[OwnMatch, ...]:
    tables = Table.objects.filter(places__entrant=entrant_id)
    states, now = states_of(board.tournament, for_states(tables)), timezone.now()
    return tuple(
        OwnMatch(
            entrant_id=entrant_id,
            meeting=meeting,
            state=state,
            starts_at=starts_at,
            has_begun=bool(starts_at and starts_at <= now),
            is_overdue=state.is_overdue,
        )
        for meeting in board.meetings_of(entrant_id)
        if (state := states.get(meeting.table_id))
        for starts_at in [board.dates_of(meeting.round).starts_at]
    )
