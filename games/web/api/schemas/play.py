"""Moves, views and events."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from games.rules.wording import gettext_noop as _


class EscobaPlay(BaseModel):
    type: Literal["play"]
    card: str = Field(description=_("The card from your hand."))
    capture: list[str] = Field(description=_("The table's cards that make 15 with it, or none."))


class MentirosoPlay(BaseModel):
    type: Literal["play"]
    cards: list[str] = Field(description=_("One to three cards from your hand."))
    claim: int = Field(description=_("The rank that you name. After the lead, it is the round's."))


class Challenge(BaseModel):
    type: Literal["challenge"]


class Discard(BaseModel):
    type: Literal["discard"]
    ranks: list[int] = Field(description=_("The quartets to discard, or none."))


Move = EscobaPlay | MentirosoPlay | Challenge | Discard


class View(BaseModel):
    game: str
    options: dict[str, Any]
    seat: int | None = Field(description=_("Your seat, or null for a spectator."))
    hand_number: int = Field(description=_("The hand, counted from 1."))
    dealer: int = Field(description=_("The seat that dealt."))
    turn: int | None = Field(description=_("The seat to move, or null at the end."))
    hand: list[str] = Field(description=_("Your cards."))
    hand_sizes: list[int] = Field(description=_("How many cards each seat holds."))
    scores: list[int] = Field(description=_("Each side's score from finished hands."))
    last_hand: dict[str, Any] | None = Field(description=_("The score sheet of the previous hand."))


class EscobaView(View):
    game: Literal["escoba"]
    table: list[str] = Field(description=_("The cards face up."))
    stock: int = Field(description=_("How many cards are still to be dealt."))
    escobas: list[int] = Field(description=_("Each side's escobas in this hand."))
    captured: list[int] = Field(description=_("How many cards each side has taken."))
    legal: list[EscobaPlay] = Field(description=_("Every move open to you. Empty out of turn."))


class MentirosoView(View):
    game: Literal["mentiroso"]
    pile: int = Field(description=_("How many cards are in the pile."))
    claim: int | None = Field(description=_("The round's rank, or null before the lead."))
    last_play: dict[str, int] | None = Field(
        description=_("The `seat` and `count` of the round's latest play.")
    )
    discarded: list[int] = Field(description=_("The ranks that are out of play."))
    discarding: bool = Field(description=_("Whether the seat to move is choosing quartets."))
    quartets: list[int] = Field(description=_("The ranks that you may discard now."))
    actions: list[Literal["play", "challenge", "discard"]] = Field(
        description=_("The types of move open to you now.")
    )


class Event(BaseModel):
    type: Literal["hand", "deal", "opening", "play", "reveal", "discard", "score"]
    auto: bool = Field(False, description=_("Made by the site for an absent player."))
    seat: int = Field(0, description=_("The seat that played, swept or discarded."))
    cards: list[str] = Field(
        [], description=_("Your own cards, dealt or played. In `reveal`, those turned up.")
    )
    number: int = Field(0, description=_("`hand`: its number."))
    dealer: int = Field(0, description=_("`hand`: the seat that dealt."))
    table: list[str] = Field([], description=_("Escoba's `hand`: the four cards face up."))
    card: str = Field("", description=_("Escoba's `play`: the card played."))
    capture: list[str] = Field([], description=_("Escoba's `play` and `opening`: the cards taken."))
    escoba: bool = Field(False, description=_("Escoba's `play`: whether it swept the table."))
    escobas: int = Field(0, description=_("`opening`: 1 for 15, and 2 for 30."))
    count: int = Field(0, description=_("Mentiroso's `play`: how many cards."))
    claim: int = Field(0, description=_("Mentiroso's `play` and `reveal`: the rank named."))
    truthful: bool = Field(False, description=_("`reveal`: whether the cards were as claimed."))
    challenger: int | None = Field(None, description=_("`reveal`: who challenged. Null for last cards."))
    taker: int | None = Field(None, description=_("`reveal`: who took the pile, if anyone."))
    taken: int = Field(0, description=_("`reveal`: how many cards were taken."))
    pile: list[str] = Field([], description=_("`reveal`, for the taker alone: the pile, in order."))
    ranks: list[int] = Field([], description=_("`discard`: the quartets discarded."))
    points: list[int] = Field([], description=_("`score`: each side's points in the hand."))
    leftovers: dict[str, Any] = Field(
        {}, description=_("Escoba's `score`: the last `cards`, and the `side` that got them.")
    )
    winner: int = Field(0, description=_("Mentiroso's `score`: the seat that won."))
    reason: str = Field("", description=_("Mentiroso's `score`: `last_cards`, `quartets` or `stalled`."))
