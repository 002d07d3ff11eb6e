"""The log that a bot is given, in the arena and on the site: only what its seat saw."""

from collections.abc import Iterable

from common.types import Json
from games.bots.levels import bots_of
from games.rules.visibility import Event


class SeatLog:
    def __init__(self, game_name: str, seat: int, events: Iterable[Event] = ()) -> None:
        self._remembers = bots_of(game_name).remember_hands
        self._seat = seat
        self._hands: list[list[Json]] = []
        self.extend(events)

    def extend(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.public["type"] == "hand" or not self._hands:
                self._hands.append([])
            self._hands[-1].append(event.seen_by(self._seat))

    def for_bot(self) -> list[Json]:
        """This hand's events. Where bots remember hands, the first has the `earlier` logs, oldest first."""
        *earlier, log = self._hands or [[]]
        if earlier and self._remembers:
            return [log[0] | {"earlier": earlier}, *log[1:]]
        return list(log)
