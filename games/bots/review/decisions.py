"""A match as the choices that its players faced. No hidden card gets past this module."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from common.types import Json
from games.rules.catalog import GAMES
from games.rules.game import Event
from games.rules.record import PlayedMove
from games.rules.shuffle import Shuffle


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    game: str
    options: Json
    shuffle: Shuffle
    moves: Sequence[PlayedMove]


@dataclass(frozen=True, slots=True)
class Decision:
    #: Which move of the match this is, from 1.
    number: int
    view: Json
    log: list[Json]
    move: Json
    auto: bool


def decisions(match: PlayedMatch, start: int, stop: int) -> Iterator[Decision]:
    """Those of `match.moves[start:stop]`."""
    step = GAMES[match.game].start(match.options, match.shuffle)
    of_hand: list[Event] = []
    for number, played in enumerate(match.moves[:stop], start=1):
        for event in step.events:
            if event.public["type"] == "hand":
                of_hand.clear()
            of_hand.append(event)
        if number > start:
            log = [event.seen_by(played.seat) for event in of_hand]
            yield Decision(number, step.position.view(played.seat), log, played.move, played.auto)
        step = step.position.play(played.move, match.shuffle)
