"""The one protocol behind which every game stands."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from common.types import Json
from games.rules.plain import copied
from games.rules.shuffle import Shuffle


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


@dataclass(frozen=True, slots=True)
class Step:
    """A new position, and what happened on the way to it."""

    position: "Position"
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Option:
    """Something to choose for a table. `choices` maps each value to its label, the default first."""

    name: str
    label: str
    choices: Mapping[Any, str]


@dataclass(frozen=True, slots=True)
class Statistic:
    """A figure for a player's profile: one of the counts of `Game.tally`, divided by another."""

    label: str
    count: str
    out_of: str
    #: Shown as a percentage. Otherwise it is an average.
    is_share: bool = True


class Position(Protocol):
    """A match at one moment, hidden cards and all."""

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the match has been played out."""

    @property
    def hand_number(self) -> int: ...

    @property
    def scores(self) -> Sequence[int]:
        """Each side's score from finished hands."""

    def places(self) -> list[int]:
        """Each side's place if the match ended now: 1, 2, 2, 4."""

    def play(self, move: Json, shuffle: Shuffle) -> Step:
        """Make a parsed move for the seat whose turn it is, or raise IllegalMove."""

    def view(self, seat: int | None) -> Json:
        """All that a seat, or a spectator, may know."""

    def face_up(self) -> Json:
        """The cards that the views hide: each seat's `hands`, and any of the game's own. For replays only."""

    def dump(self) -> Json:
        """A small JSON form that `Game.load` reads back."""


class Game(Protocol):
    name: str
    title: str
    #: What the target counts, as a label: "Points", "Hands".
    target_label: str
    #: Every option but `target`, which is any positive number.
    choices: Sequence[Option]
    #: The game's rating ladders, each with its label.
    ladders: Mapping[str, str]
    statistics: Sequence[Statistic]

    def options(self, given: object) -> Json:
        """Check options and fill in the defaults, or raise BadOptions."""

    def sides(self, options: Json) -> list[list[int]]:
        """The seats of each side."""

    def ladder(self, options: Json) -> str: ...

    def parse_move(self, raw: object) -> Json:
        """A move in its canonical form, with no other keys, or raise MalformedMove."""

    def start(self, options: Json, shuffle: Shuffle) -> Step: ...

    def load(self, options: Json, dumped: Json) -> Position: ...

    def tally(self, options: Json, steps: Iterable[tuple[Step, bool]]) -> list[Counter[str]]:
        """Each seat's counts, from the deal and every step after it, each with whether it was automatic.

        They tell of hidden cards, so they are for matches that are over.
        """
