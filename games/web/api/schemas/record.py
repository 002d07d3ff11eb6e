"""The record of a match that is over."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from games.rules.wording import gettext_noop as _


class Result(BaseModel):
    reason: Literal["target", "resigned", "abandoned", "time_limit", "aborted"]
    scores: list[int] = Field(description=_("Each side's final score."))
    places: list[int] | None = Field(description=_("Each side's place, or null if aborted."))
    left: list[int] = Field(description=_("The seats that had left, in that order."))


class RecordedPlayer(BaseModel):
    name: str
    display_name: str = Field("", description=_("The name that pages show, if the player has chosen one."))
    bot: bool = Field(False, description=_("A house bot, whose name is its level."))
    bot_account: bool = Field(False, description=_("An account that a program plays with."))


class RecordedHand(BaseModel):
    dealer: int = Field(description=_("The seat that dealt."))
    moves: list[dict[str, Any]] = Field(
        description=_("Each move with its `seat`, and `auto` if the site made it.")
    )
    points: list[int] | None = Field(description=_("Each side's points, or null if unfinished."))


class Record(BaseModel):
    format: Literal["tapete-match"]
    version: int
    game: str
    options: dict[str, Any]
    players: list[RecordedPlayer]
    commitment: str = Field(description=_("The SHA-256 of the seed, in hexadecimal."))
    seed: str = Field(description=_("The 32 bytes that, with the cuts, fix every deal."))
    cuts: list[str] = Field(description=_("Each seat's cut."))
    hands: list[RecordedHand]
    result: Result
