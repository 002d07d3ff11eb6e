"""Who may see a card.

A position holds every card and never leaves the server. What a player, a bot or a spectator (seat None)
learns of a match under way comes through two functions, which `games.matches.output.state` calls:

- `Position.view(seat)` is the table as it stands. Each game builds it on `common_view`, which shows a seat
  its own hand and only the sizes of the others.
- `Event.seen_by(seat)` is one thing that happened: its public keys, and those private to that seat.

Once the match is over nothing is secret: its record has the seed, and its replay shows `Position.face_up`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, Self

from common.types import Json
from games.rules.plain import copied


@dataclass(frozen=True, slots=True)
class Event:
    """An entry of the log: what everyone saw, and the keys that single seats saw on top of it."""

    public: Json
    private: Mapping[int, Json] = field(default_factory=dict)

    @classmethod
    def dealing(cls, public: Json, hands: Sequence[Sequence[str]]) -> Self:
        """An event in which each seat sees its own `cards`, and a spectator none."""
        return cls({**public, "cards": []}, {seat: {"cards": list(hand)} for seat, hand in enumerate(hands)})

    def seen_by(self, seat: int | None) -> Json:
        own = self.private.get(seat, {}) if seat is not None else {}
        return {key: copied(value) for key, value in {**self.public, **own}.items()}

    def dump(self) -> Json:
        return {"public": self.public, "private": {str(seat): keys for seat, keys in self.private.items()}}

    @classmethod
    def load(cls, stored: Json) -> Self:
        return cls(stored["public"], {int(seat): keys for seat, keys in stored["private"].items()})


class Dealt(Protocol):
    """What `common_view` reads of a position."""

    @property
    def hand_number(self) -> int: ...
    @property
    def dealer(self) -> int: ...
    @property
    def turn(self) -> int | None: ...
    @property
    def hands(self) -> Sequence[Sequence[str]]: ...
    @property
    def scores(self) -> Sequence[int]: ...
    @property
    def last_hand(self) -> Json | None: ...


def common_view(position: Dealt, seat: int | None, *, game: str, options: Json) -> Json:
    """The keys that every game's view has."""
    return {
        "game": game,
        "options": options,
        "seat": seat,
        "hand_number": position.hand_number,
        "dealer": position.dealer,
        "turn": position.turn,
        "hand": [] if seat is None else list(position.hands[seat]),
        "hand_sizes": [len(held) for held in position.hands],
        "scores": list(position.scores),
        "last_hand": copied(position.last_hand),
    }
