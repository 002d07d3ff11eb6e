"""How large the demo is, who plays whom, and at what. Pure, and the same every time."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from operator import attrgetter
from random import Random

from common.types import Json
from games.rules.catalog import GAMES
from games.rules.game import Game
from games.rules.tables import tables_of


@dataclass(frozen=True, slots=True)
class Size:
    """How much sample data to make."""

    players: int = 12
    #: For each player on each ladder. A rating is provisional until the tenth.
    matches: int = 12
    #: How long ago the players joined.
    age: timedelta = timedelta(weeks=6)


@dataclass(frozen=True, slots=True)
class SampleMatch:
    match_id: str
    game: Game
    options: Json
    #: Each seat's player, as an index into the sample players.
    players: list[int]
    #: From 0, when the players joined, to 1, when the demo was made.
    when: float


def sample_matches(size: Size) -> list[SampleMatch]:
    """Oldest first."""
    ladders = (_of_ladder(game, ladder, size) for game in GAMES.values() for ladder in game.ladders)
    return sorted((sample for ladder in ladders for sample in ladder), key=attrgetter("when"))


def _of_ladder(game: Game, ladder: str, size: Size) -> Iterator[SampleMatch]:
    rng = Random(ladder)
    tables = [options for options in map(game.options, tables_of(game)) if game.ladder(options) == ladder]
    played = [0] * size.players
    while min(played) < size.matches:
        options = rng.choice(tables)
        # Those who have played least go first, with enough play in it to mix the field.
        waiting = sorted(range(size.players), key=lambda player: played[player] + 1.5 * rng.random())
        seated = rng.sample(waiting[: options["seats"]], options["seats"])
        progress = (sum(played) + rng.random() * len(seated)) / (size.players * (size.matches + 1))
        yield SampleMatch(f"demo{rng.getrandbits(48):012x}", game, options, seated, min(progress, 1))
        for player in seated:
            played[player] += 1
