"""Tables that play random legal moves on any server, and start another match when one ends."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from time import perf_counter
from typing import Protocol, TypeVar

from benchmarks.load.client import Client, Failure

T = TypeVar("T")

PATIENCE = 30
CONNECTING_AT_ONCE = 8
TARGET = 21


@dataclass
class Table:
    match_id: str
    seats: list[Client]

    def close(self) -> None:
        for seat in self.seats:
            seat.close()


class Contender(Protocol):
    name: str
    #: The processes whose CPU time is the server's, by what they do.
    processes: dict[str, list[int]]

    async def seat(self, targets: Sequence[int]) -> list[Table]:
        """A dealt and connected table for each target."""

    async def replace(self, table: Table) -> Table:
        """The same players at a new match, opened as a program would open it."""

    def stored(self, acknowledged: Counter[str]) -> Counter[str]:
        """How many of the generator's moves the database has for each of these matches."""


@dataclass(frozen=True)
class Pace:
    seconds: float
    #: Seconds between a table's moves, on a timetable that no slow answer shifts. With 0, as soon as it can.
    every: float = 0
    #: The most that each table makes.
    moves: float = math.inf


@dataclass
class Tally:
    #: For each move, the seconds from when it was due until the other seat heard of it.
    delays: list[float] = field(default_factory=list)
    finished: int = 0


class Room:
    """The tables of one run. A table that meets an error counts it, and plays no more."""

    def __init__(self, contender: Contender, tables: Iterable[Table] = ()) -> None:
        self.contender = contender
        self.tables = dict(enumerate(tables))
        self._errors: Counter[str] = Counter()
        self.acknowledged: Counter[str] = Counter()
        self._rng = Random(15)

    @property
    def errors(self) -> list[str]:
        return [f"{error} ({count})" for error, count in self._errors.items() if count]

    async def grow_to(self, count: int) -> None:
        """First matches are of every length up to the full one, so that some end from the start."""
        numbers = range(first := max(self.tables, default=-1) + 1, first + count - len(self.tables))
        tables = await self.contender.seat([TARGET - number * 8 % TARGET for number in numbers])
        self.tables.update(zip(numbers, tables, strict=True))

    async def play(self, pace: Pace) -> Tally:
        tally, begins = Tally(), perf_counter()
        await asyncio.gather(*(self._play(number, tally, begins, pace) for number in self.tables))
        return tally

    async def check_stored(self, *, patience: float = 5) -> None:
        """Waits a little, because the peer stores a move after it has sent it."""
        gives_up = perf_counter() + patience
        while (stored := self.contender.stored(self.acknowledged)) != self.acknowledged:
            if perf_counter() >= gives_up:
                self._errors["acknowledged but not stored"] = (self.acknowledged - stored).total()
                self._errors["stored but not acknowledged"] = (stored - self.acknowledged).total()
                return
            await asyncio.sleep(0.01)

    def close(self) -> None:
        for table in self.tables.values():
            table.close()

    async def _play(self, number: int, tally: Tally, begins: float, pace: Pace) -> None:
        table, every, moves_left = self.tables[number], pace.every, pace.moves
        due, ends = begins + self._rng.uniform(0, every), begins + pace.seconds
        try:
            while due < ends and moves_left:
                if perf_counter() > due + PATIENCE:
                    raise Failure(f"over {PATIENCE} s behind its timetable")
                if every:
                    await asyncio.sleep(due - perf_counter())
                async with asyncio.timeout(PATIENCE):
                    tally.delays.append(await self._move(table) - due)
                    if table.seats[0].over:
                        tally.finished += 1
                        table.close()
                        table = self.tables[number] = await self.contender.replace(table)
                due = due + every if every else perf_counter()
                moves_left -= 1
        except (Failure, OSError) as error:
            self._errors[str(error) or f"no answer in {PATIENCE} s"] += 1
            self.tables.pop(number).close()

    async def _move(self, table: Table) -> float:
        """Returns when the other seat heard of it."""
        mover, other = table.seats[0], table.seats[-1]
        if not mover.legal:
            mover, other = other, mover
        version = mover.version + 1
        mover.send_move(self._rng.choice(mover.legal))
        await mover.hear(version)
        self.acknowledged[table.match_id] += 1
        await other.hear(version)
        return other.heard_at


@asynccontextmanager
async def room_of(contender: Contender, tables: int) -> AsyncIterator[Room]:
    room = Room(contender)
    try:
        await room.grow_to(tables)
        yield room
    finally:
        room.close()


async def a_few_at_a_time(openings: Iterable[Awaitable[T]]) -> list[T]:
    turns = asyncio.Semaphore(CONNECTING_AT_ONCE)

    async def in_turn(opening: Awaitable[T]) -> T:
        async with turns, asyncio.timeout(PATIENCE):
            return await opening

    return await asyncio.gather(*map(in_turn, openings))
