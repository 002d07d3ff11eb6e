"""What the overview says to its viewer alone: their table and their entry."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from tournaments.entry import places, registration
from tournaments.models import Tournament
from tournaments.reading.board import Asked, Board, Meeting
from tournaments.reading.listed import Listed
from tournaments.reading.parts import personal_part
from tournaments.reading.situation import Situation, State, situation_on
from tournaments.reading.standings import row_of


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnTable:
    tournament_id: str
    entrant_id: int
    meeting: Meeting | None
    has_bye: bool
    situation: Situation
    #: Whether no round follows this one.
    is_last_round: bool
    online: bool
    lives: tuple[bool, ...]


class Entry(NamedTuple):
    """No more than is shown, so that at the start a whole field shares one drawing."""

    status: str
    first_round: int | None
    last_round: int | None
    checked_in: bool
    is_out: bool
    #: Only while they wait for their first round.
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnEntry:
    tournament_id: str
    tournament: str
    online: bool
    over_weeks: bool
    is_draft: bool
    started: bool
    is_open: bool
    has_room: bool
    #: None where there is no check-in.
    check_in_opens: datetime | None
    check_in_is_open: bool

    has_account: bool
    organising: bool
    invited: bool
    #: A private tournament's invitation, if the viewer came by it.
    key: str
    questions: tuple[Asked, ...]

    entrant: Entry | None
    #: On the waiting list.
    turn: int | None
    #: Whom they have asked to be their partner.
    asked: str


@personal_part("own-table", "public/own_table")
def own_table(board: Board, user_id: int | None) -> OwnTable | None:
    entrant = board.entrant_of.get(user_id) if user_id else None
    if entrant is None or board.current is None:
        return None
    if (standing := board.reckoning.standing_of.get(entrant.pk)) is None:
        return None
    if (situation := situation_on(board, entrant)).state is State.CANCELLED:
        return None
    is_under_way = board.tournament.status in places.UNDER_WAY
    return OwnTable(
        tournament_id=board.tournament.pk,
        entrant_id=entrant.pk,
        meeting=board.meeting_of(entrant.pk, board.current) if is_under_way else None,
        has_bye=entrant.pk in board.current.byes,
        situation=situation,
        online=board.tournament.online,
        is_last_round=board.current.number == board.reckoning.rounds_expected
        and not board.reckoning.brackets,
        lives=row_of(board, standing).lives if is_under_way else (),
    )


@personal_part("own-entry", "entry/panel", args=r"(account|visitor):\w{1,16}", also=places.is_check_in_open)
def own_entry(board: Board, user_id: int | None, who: str, key: str) -> OwnEntry | None:
    """The page says `who` its viewer is and which `key` they hold. Entering checks both again."""
    tournament = board.tournament
    if tournament.status not in (*places.BEFORE_THE_START, *places.UNDER_WAY):
        return None
    is_draft = tournament.status == Tournament.Status.DRAFT
    is_open = not is_draft and places.takes_entries(tournament, lambda _: board.event)
    organising = user_id in board.organisers
    may_enter = registration.is_invited(tournament, None, key)
    entrant = board.entrant_of.get(user_id) if user_id else None
    return OwnEntry(
        tournament_id=tournament.pk,
        tournament=tournament.name,
        online=tournament.online,
        over_weeks=tournament.over_weeks,
        is_draft=is_draft,
        started=board.has_started,
        is_open=is_open,
        has_room=len(board.field) < tournament.capacity,
        check_in_opens=places.check_in_opens(tournament) if tournament.check_in_minutes else None,
        check_in_is_open=places.is_check_in_open(tournament),
        has_account=who == "account",
        organising=organising,
        invited=organising or may_enter,
        key=key if tournament.private and may_enter else "",
        questions=_questions(board, user_id, is_open=is_open) if user_id else (),
        entrant=_entry(board, entrant) if entrant else None,
        turn=board.turns.get(entrant.pk) if entrant else None,
        asked=_asked_by(board, entrant) if entrant else "",
    )


def _entry(board: Board, entrant: Listed) -> Entry:
    # Online, the first round is drawn as soon as it starts.
    drawn = max(len(board.event.rounds), board.has_started and board.tournament.online)
    name = str(entrant) if (entrant.first_round or 1) > drawn else ""
    is_out = situation_on(board, entrant).state is State.OUT
    return Entry(entrant.status, entrant.first_round, entrant.last_round, entrant.checked_in, is_out, name)


def _questions(board: Board, user_id: int, *, is_open: bool) -> tuple[Asked, ...]:
    return tuple(
        each for each in board.invitations if each.recipient_id == user_id and (each.replaces_id or is_open)
    )


def _asked_by(board: Board, entrant: Listed) -> str:
    sent = (each for each in board.invitations if each.entrant_id == entrant.pk and not each.replaces_id)
    return next((each.recipient for each in sent), "")
