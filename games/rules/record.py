"""Writes a match down so that anyone can replay it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from common.types import Json
from games.rules.game import Event, Game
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
        "hands": Replay(game, options, shuffle).play_all(moves) if dealt else [],
        "result": copied(result),
    }


class Replay:
    """Plays a match from its first deal, and writes down the hands as a record lists them."""

    def __init__(self, game: Game, options: Json, shuffle: Shuffle) -> None:
        step = game.start(options, shuffle)
        self.position = step.position
        self.hands: list[Json] = []
        self._shuffle = shuffle
        self._note(step.events)

    def play(self, played: PlayedMove) -> None:
        step = self.position.play(played.move, self._shuffle)
        self.position = step.position
        self.hands[-1]["moves"].append(played.written())
        self._note(step.events)

    def play_all(self, moves: Iterable[PlayedMove]) -> list[Json]:
        for played in moves:
            self.play(played)
        return self.hands

    def _note(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.public["type"] == "hand":
                self.hands.append({"dealer": event.public["dealer"], "moves": [], "points": None})
            elif event.public["type"] == "score":
                self.hands[-1]["points"] = list(event.public["points"])
