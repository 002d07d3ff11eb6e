"""Reads one seat's view and log into a `Memory`."""

import json
from functools import lru_cache

import numpy as np

from common.types import Json
from games.bots.mentiroso.memory import Array, Memory, counted
from games.rules.cards import deal, pack

#: Of a hand that drags on, only so many events are read at the end, so that no move takes long.
MAX_EVENTS = 400


def recall(view: Json, log: list[Json]) -> Memory:
    """With no log that leads to the view, it has what the view alone tells."""
    table = (view["seat"], view["options"]["seats"], view["options"]["pack"], view["options"]["jokers"])
    memory = _Reader(*table).read(log) if log else None
    if memory is None or not _agrees(memory, view):
        memory = _Reader(*table).glance(view)
    for hand in log[0].get("earlier", ()) if log else ():
        occasions, times = _habits_in(json.dumps(hand), *table)
        memory.occasions += occasions
        memory.times += times
    return memory


@lru_cache(maxsize=256)
def _habits_in(hand: str, me: int, seats: int, size: int, jokers: bool) -> tuple[Array, Array]:
    memory = _Reader(me, seats, size, jokers).read(json.loads(hand)[:MAX_EVENTS])
    return memory.occasions, memory.times


def _agrees(memory: Memory, view: Json) -> bool:
    return np.array_equal(memory.hand, counted(view["hand"])) and memory.pile == view["pile"]


class _Reader:
    def __init__(self, me: int, seats: int, size: int, jokers: bool) -> None:
        self.me, self.seats, self.cards = me, seats, pack(size, jokers=jokers)
        self.pack = counted(self.cards)
        self.memory = Memory(seats)

    def read(self, log: list[Json]) -> Memory:
        """From the last lead that leaves no more than `MAX_EVENTS`. Before it, cards are only counted."""
        hand, in_play = counted(log[0]["cards"]), self.pack.copy()
        sizes = list(map(len, deal(self.cards, seats=self.seats, dealer=log[0]["dealer"])))
        leads = (at for at in range(len(log) - MAX_EVENTS, len(log)) if log[at - 1]["type"] == "reveal")
        start = next(leads, 1) if len(log) > MAX_EVENTS else 1
        for event in log[1:start]:
            self._count(event, hand, in_play, sizes)
        self._deal(hand, in_play, sizes)
        plays: list[Json] = []
        for event in log[start:]:
            if event["type"] == "play":
                plays.append(event)
                self._play(event["seat"], event["claim"], event["count"], event.get("cards", []))
            elif event["type"] == "reveal" and event["taker"] is not None:
                self._turn_up(event, plays)
                plays = []
            elif event["type"] == "discard":
                for rank in event["ranks"]:
                    self.memory.discarded(self._seat(event["seat"]), rank - 1)
        return self.memory

    def glance(self, view: Json) -> Memory:
        sizes, last = list(view["hand_sizes"]), view["last_play"]
        if last:
            sizes[last["seat"]] += view["pile"]
        in_play = self.pack.copy()
        in_play[[rank - 1 for rank in view["discarded"]]] = 0
        self._deal(counted(view["hand"]), in_play, sizes)
        if last:
            for count in filter(None, [view["pile"] - last["count"], last["count"]]):
                self._play(last["seat"], view["claim"], count, [])
        return self.memory

    def _count(self, event: Json, hand: Array, in_play: Array, sizes: list[int]) -> None:
        if event["type"] == "play":
            sizes[event["seat"]] -= event["count"]
            hand -= counted(event.get("cards", []))
        elif event["type"] == "reveal":
            sizes[event["taker"]] += event["taken"]
            hand += counted(event.get("pile", []))
        elif event["type"] == "discard":
            gone = [rank - 1 for rank in event["ranks"]]
            sizes[event["seat"]] -= int(in_play[gone].sum())
            hand[gone] = in_play[gone] = 0

    def _deal(self, hand: Array, in_play: Array, sizes: list[int]) -> None:
        self.memory.dealt(hand, in_play, np.roll(sizes, -self.me))
        self.memory.in_pack[:] = self.pack > 0

    def _play(self, seat: int, claim: int, count: int, cards: list[str]) -> None:
        self.memory.played(self._seat(seat), claim - 1, count, counted(cards))

    def _turn_up(self, reveal: Json, plays: list[Json]) -> None:
        if reveal["challenger"] is not None:
            self.memory.challenged(self._seat(reveal["challenger"]))
        shown = reveal.get("pile") or reveal["cards"]
        for turn, play in reversed(list(enumerate(plays))):
            shown, cards = shown[: -play["count"]], shown[-play["count"] :]
            if cards and play["seat"] != self.me:
                self.memory.saw(self._seat(play["seat"]), counted(cards), turn)
        self.memory.taken(self._seat(reveal["taker"]))

    def _seat(self, seat: int) -> int:
        return (seat - self.me) % self.seats
