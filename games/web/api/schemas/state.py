"""The `state` message."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from games.rules.wording import gettext_noop as _
from games.web.api.schemas.play import AnyView, Event
from games.web.api.schemas.record import Result


class Player(BaseModel):
    name: str
    display_name: str = Field("", description=_("The name that pages show, if the player has chosen one."))
    bot: bool = Field(description=_("A house bot, whose name is its level."))
    bot_account: bool = Field(description=_("An account that a program plays with."))
    guest: bool
    profile: str | None = Field(description=_("The path of the player's profile."))
    ready: bool
    present: bool = Field(description=_("Whether the player is connected."))
    left: Literal["resigned", "timed_out", "absent"] | None
    timeouts: int = Field(
        description=_(
            "The turns in a row that ran out. The third loses the seat, or in a slow match the second."
        )
    )
    reserve: float = Field(description=_("The seconds in reserve."))
    rating: dict[str, Any] | None = Field(
        description=_("After a ranked match: `before`, `after`, `provisional` and `reasons`.")
    )


class Clock(BaseModel):
    pace: Literal["live", "slow", "none"]
    turn: int | None = Field(description=_("The seconds for each turn, or null if it is untimed."))
    reserve: int = Field(description=_("The seconds in reserve at the start."))
    turn_left: float | None = Field(description=_("The seconds left of this turn."))
    reserve_left: float | None = Field(description=_("The reserve of the seat to move."))
    ready_left: float | None = Field(description=_("The seconds left to send `ready`."))
    limit: int | None = Field(description=_("A tournament's limit for the match, in seconds."))
    limit_left: float | None = Field(description=_("What is left of that limit."))
    overtime: bool = Field(description=_("It was level at its limit, and plays on until a hand parts them."))


class State(BaseModel):
    type: Literal["state"]
    id: str = Field(description=_("The match's id."))
    version: int = Field(
        description=_("Rises when the status or the game changes. It can repeat, so answer each once.")
    )
    status: Literal["open", "starting", "playing", "finished", "aborted"]
    game: str
    options: dict[str, Any]
    seat: int | None = Field(description=_("Your seat, or null for a spectator."))
    view: AnyView | None = Field(description=_("All that you may know, or null before the deal."))
    events: list[Event] = Field(
        description=_(
            "What this socket has not had yet. At first, the whole hand's. Each HTTP route says its own."
        )
    )
    result: Result | None
    called_off: dict[str, Any] | None = Field(
        description=_("Why it was `aborted`: a `cause`, and the `seats` that it is about.")
    )
    players: list[Player | None] = Field(description=_("By seat, with null for a free one."))
    sides: list[list[int]] = Field(description=_("The seats of each side."))
    clock: Clock
    commitment: str = Field(description=_("The SHA-256 of the seed, in hexadecimal."))
    host: int | None = Field(description=_("The host's seat."))
    ranked: bool
    private: bool
    fixture: bool = Field(description=_("Whether it is a tournament's match."))
    hints: bool = Field(description=_("Whether the table gives hints."))
    void: bool = Field(description=_("Whether staff have voided the match."))
    rematch: dict[str, Any] | None = Field(
        description=_("The `id` of a rematch on offer, and the seats `waiting` at it.")
    )
