"""Where an entrant stands, from entering to the end."""

from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.models import Entrant, Tournament
from tournaments.reading.board import Board
from tournaments.reading.latest import board_of
from tournaments.reading.listed import Listed


class State(StrEnum):
    INCOMPLETE = "incomplete"
    WAITING = "waiting"
    ENTERED = "entered"
    #: It started without them.
    LEFT_OUT = "left-out"
    PLAYING = "playing"
    #: They missed a round, and are not drawn until they say that they are back.
    AWAY = "away"
    OUT = "out"
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"
    PLACED = "placed"
    CANCELLED = "cancelled"


_LABELS = {
    State.INCOMPLETE: _("You need a partner"),
    State.WAITING: _("On the waiting list"),
    State.ENTERED: _("You have a place"),
    State.LEFT_OUT: _("It started without you"),
    State.PLAYING: _("You are still in"),
    State.AWAY: _("You missed a round"),
    State.OUT: _("You are out"),
    State.WITHDRAWN: _("You withdrew"),
    State.DISQUALIFIED: _("You were disqualified"),
    State.PLACED: pgettext_lazy("tournament", "You finished No. %(place)s"),
    State.CANCELLED: _("Cancelled"),
}


class Situation(NamedTuple):
    state: State
    #: The final one.
    place: int | None = None

    @property
    def label(self) -> str:
        return str(_LABELS[self.state]) % {"place": self.place}

    @property
    def is_over(self) -> bool:
        """Whether they have no more to play."""
        return self.state not in (State.INCOMPLETE, State.WAITING, State.ENTERED, State.PLAYING, State.AWAY)


def situation_on(board: Board, entrant: Listed | Entrant) -> Situation:
    situation = _but_for_results(board.tournament, entrant)
    standing = board.reckoning.standing_of.get(entrant.pk) if situation.state is State.PLAYING else None
    if standing and standing.out_in is not None:
        return Situation(State.OUT)
    return Situation(State.AWAY) if standing and entrant.pk in board.reckoning.awaited else situation


def situation_in(tournament: Tournament, entrant: Entrant) -> Situation:
    """For lists of tournaments: it reads a board only where the answer depends on it."""
    situation = _but_for_results(tournament, entrant)
    return situation_on(board_of(tournament), entrant) if situation.state is State.PLAYING else situation


def _but_for_results(tournament: Tournament, entrant: Listed | Entrant) -> Situation:
    if tournament.status == Tournament.Status.CANCELLED:
        return Situation(State.CANCELLED)
    if tournament.status in (Tournament.Status.DRAFT, Tournament.Status.OPEN):
        return Situation(State(entrant.status))
    if entrant.first_round is None:
        return Situation(State.LEFT_OUT)
    if entrant.final_place and entrant.status != Entrant.Status.DISQUALIFIED:
        return Situation(State.PLACED, entrant.final_place)
    return Situation(State.PLAYING if entrant.status == Entrant.Status.ENTERED else State(entrant.status))
