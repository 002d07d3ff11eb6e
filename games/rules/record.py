"""Replays a match from its moves, and writes it down so that anyone else can."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from common.types import Json
from games.rules.game import Game, Position, Step
from games.rules.plain import copied
from games.rules.shuffle import Shuffle, commitment

FORMAT = "tapete-match"
VERSION = 1


@dataclass(frozen=True, slots=True)
class PlayedMove:
    seat: int
    move: Json
    #: Made by the site for a player who was out of time or gone.
    auto: bool = False

    def written(self) -> Json:
        return {"seat": self.seat, **copied(self.move), **({"auto": True} if self.auto else {})}


def write_record(
    *,
    game: Game,
    options: Json,
    players: list[Json],
    shuffle: Shuffle,
    moves: Iterable[PlayedMove],
    result: Json,
    dealt: bool = True,
) -> Json:
    """The record of a match that is over. `dealt` is false if it was aborted before the first deal."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "game": game.name,
        "options": copied(options),
        "players": copied(players),
        "commitment": commitment(shuffle.seed),
        "seed": shuffle.seed.hex(),
        "cuts": list(shuffle.cuts),
        "hands": Replay(game, options, shuffle).play_all(moves).hands if dealt else [],
        "result": copied(result),
    }


class Replay:
    """Plays a match again from its first deal, and writes down the hands as a record lists them."""

    def __init__(self, game: Game, options: Json, shuffle: Shuffle) -> None:
        self._shuffle = shuffle
        self.hands: list[Json] = []
        self._take(game.start(options, shuffle))

    @property
    def position(self) -> Position:
        return self._step.position

    def play(self, played: PlayedMove) -> Step:
        step = self.position.play(played.move, self._shuffle)
        self.hands[-1]["moves"].append(played.written())
        self._take(step)
        return step

    def steps(self, moves: Iterable[PlayedMove]) -> Iterator[tuple[Step, bool]]:
        """The deal and then each move's step, with whether that was automatic."""
        yield self._step, False
        for played in moves:
            yield self.play(played), played.auto

    def play_all(self, moves: Iterable[PlayedMove]) -> Self:
        for played in moves:
            self.play(played)
        return self

    def _take(self, step: Step) -> None:
        self._step = step
        for event in step.events:
            if event.public["type"] == "hand":
                self.hands.append({"dealer": event.public["dealer"], "moves": [], "points": None})
            elif event.public["type"] == "score":
                self.hands[-1]["points"] = list(event.public["points"])
