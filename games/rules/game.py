"""The one protocol behind which every game stands, and what the moves of all games have in common."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from common.types import Json
from games.rules.errors import IllegalMove, MalformedMove
from games.rules.shuffle import Shuffle
from games.rules.visibility import Event
from games.rules.wording import gettext_noop


@dataclass(frozen=True, slots=True)
class Step:
    """A new position, and what happened on the way to it.

    Each hand starts with a `hand` event, which has its `dealer`, and ends with a `score`, which has `points`.
    """

    position: "Position"
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Option:
    """Something to choose for a table. `choices` maps each value to its label, the default first."""

    name: str
    label: str
    choices: Mapping[Any, str]
    #: What a form says of it, when its labels don't say enough.
    hint: str = ""

    @property
    def default(self) -> Any:
        return next(iter(self.choices))

    def chosen(self, options: Json) -> Any:
        """Options that were stored before the game had this one were played at its default."""
        return options.get(self.name, self.default)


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

    def forced_move(self) -> Json | None:
        """The turn's only legal move, if making it at once would tell the others nothing that stays hidden.

        They also learn from a turn that is not made at once. A slow match makes this move for its player.
        """

    def view(self, seat: int | None) -> Json:
        """All that a seat, or a spectator, may know: `visibility.common_view`, and the game's own keys.

        If they include `legal`, the moves open to the seat, the game has a random bot.
        """

    def face_up(self) -> Json:
        """The cards that the views hide: each seat's `hands`, and any of the game's own. For replays only."""

    def dump(self) -> Json:
        """A small JSON form that `Game.load` reads back."""


class Game(Protocol):
    """What `games/rules/NAME/game.py` gives as `GAME`."""

    #: That of its folders, and what matches store.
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


def typed_move(raw: object, types: Sequence[str]) -> Json:
    """The same move, once it is known to be an object of one of these types."""
    if not isinstance(raw, dict):
        raise MalformedMove(gettext_noop("A move must be a JSON object."))
    if raw.get("type") not in types:
        raise MalformedMove(
            gettext_noop("A move's “type” must be one of: %(types)s."), types=", ".join(types)
        )
    return raw


def mover(turn: int | None) -> int:
    if turn is None:
        raise IllegalMove(gettext_noop("The match is over."))
    return turn
