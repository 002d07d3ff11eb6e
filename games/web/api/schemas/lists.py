"""A caller's matches and notifications."""

from typing import Literal

from pydantic import BaseModel, Field

from games.rules.wording import gettext_noop as _


class ListedMatch(BaseModel):
    id: str = Field(description=_("The match's id."))
    game: str
    status: Literal["open", "starting", "playing"]
    version: int
    pace: Literal["live", "slow", "none"]
    ranked: bool
    my_turn: bool = Field(description=_("Whether it waits for your move or `ready`."))
    time_left: float | None = Field(
        description=_("The seconds until it stops waiting, or null if it is untimed.")
    )


class Matches(BaseModel):
    matches: list[ListedMatch]


class Notification(BaseModel):
    id: int
    kind: str = Field(description=_("Such as `your_turn`, `match_ended` or `table_ready`."))
    read: bool
    text: str = Field(description=_("Plain text, in the language of `Accept-Language`."))
    url: str = Field(description=_("The path of the page that it is about."))
    match: str | None = Field(description=_("The match's id."))


class Notifications(BaseModel):
    notifications: list[Notification]
