"""Someone at a table's page, who plays if they have a seat."""

import asyncio
import random
import time
from time import perf_counter

from benchmarks.load.visitors.browser import Browser
from benchmarks.load.visitors.connection import Connection, Timing
from benchmarks.load.visitors.experience import SentMove
from benchmarks.load.visitors.feeds import Feeds
from common.types import Json

CHATS_A_MOVE = 1 / 18  # a line from each player in a hand


class TableConnection(Connection):
    name = "a table's socket"
    timing = Timing(ping=15, answer=8, first_retry=0.5, max_retry=8)

    def __init__(self, browser: Browser, path: str, feeds: Feeds, *, every: float) -> None:
        """`every` is the mean of the seconds that a player thinks."""
        super().__init__(browser, path, feeds)
        self.every = every
        self.over = asyncio.Event()
        self._state: Json = {}
        self._answered = -1
        self._turn: asyncio.Task[None] | None = None
        self._chats = random.random()

    @property
    def address(self) -> str:
        return f"{self.path}{self.feeds.query or '?'}&recap=1"

    async def hold(self) -> None:
        try:
            await super().hold()
        finally:
            if self._turn:
                self._turn.cancel()

    async def on_message(self, message: Json, *, first: bool) -> None:
        if message["type"] == "state":
            self._state = message
            if message["seat"] is not None:
                await self._play(message, first=first)
            if first:
                await self.send({"type": "listen"})
            if message["result"]:
                self.over.set()
        elif message.get("code") == "stale":  # a move that the round's time limit overtook
            self.experience.moves[self._state["id"]] -= 1
        else:
            await super().on_message(message, first=first)

    async def _play(self, state: Json, *, first: bool) -> None:
        match, seat, view, version = state["id"], state["seat"], state["view"], state["version"]
        sent = self.experience.unheard.get(match)
        if sent and sent.seat != seat and version > sent.version:
            self.experience.delays.append(perf_counter() - self.experience.unheard.pop(match).due)
        if state["status"] == "starting" and not state["players"][seat]["ready"]:
            await self.send({"type": "ready", "cut": random.randbytes(8).hex()})
        if view:
            self.experience.dealt[match].setdefault(seat, time.time())
        if first or version != self._answered:
            self._answered = version
            if self._turn:
                self._turn.cancel()
            if view and view["legal"] and not state["result"]:
                self._turn = asyncio.create_task(self._take_turn(state))

    async def _take_turn(self, state: Json) -> None:
        thought = self.every * random.uniform(0.5, 1.5)
        due = perf_counter() + thought
        await asyncio.sleep(thought)
        match, version = state["id"], state["version"]
        self.experience.unheard.setdefault(match, SentMove(version, state["seat"], due))
        move = {"type": "move", "version": version, "move": random.choice(state["view"]["legal"])}
        sent = await self.send(move)
        self.experience.moves[match] += sent
        self._chats += CHATS_A_MOVE
        if self._chats >= 1:
            self._chats -= 1
            await self.send({"type": "say", "phrase": "good_luck"})
