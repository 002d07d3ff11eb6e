"""One person at one table, who connects again when the socket closes, and never because it is silent."""

import asyncio
import json
import random
import time

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.bots.levels import automatic_player
from tests.faults.schedule import WEBS


class Client:
    def __init__(self, club, match_id, token, *, home, holding=False):
        """`home` is the web process that it tries first. While `holding`, it makes no move."""
        self.club = club
        self.match_id = match_id
        self.home = home
        self.holding = holding
        self.web = None
        self.state = None
        #: When the turn ends, by what it was last told.
        self.turn_ends_at = None
        #: Its moves, by the version that each made.
        self.acknowledged = {}
        self.lines_heard = set()
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._socket = None
        self._sent = {}
        self._answered = None

    def __str__(self):
        state = self.state or {}
        where = f"on {self.web}" if self.web else "not connected"
        return f"seat {state.get('seat')} of {self.match_id}, {where}, at version {self.version}"

    @property
    def version(self):
        return self.state["version"] if self.state else -1

    @property
    def done(self):
        return bool(self.state and self.state["result"])

    @property
    def kept_waiting(self):
        """Its move has been neither acknowledged nor turned away."""
        return self.web is not None and self.version + 1 in self._sent

    async def run(self):
        while not self.done:
            # As a proxy would, which tries the next process when one is not there.
            for web in sorted(WEBS, key=lambda web: web != self.home):
                if await self._visit(web):
                    break
            await asyncio.sleep(0.25)

    async def go_home(self):
        if self.web not in (None, self.home):
            await self._socket.close()

    async def send(self, **message):
        try:
            if self._socket:
                await self._socket.send(json.dumps(message))
        except WebSocketException:
            pass  # `_visit` learns of it too

    async def answer(self):
        state = self.state
        if self.holding or self.web is None or self._answered == self.version:
            return
        if state["status"] == "starting" and state["seat"] is not None:
            self._answered = self.version
            await self.send(type="ready", cut="k3J9")
        elif state["status"] == "playing" and state["view"]["turn"] == state["seat"]:
            version = self._answered = self.version
            socket = self._socket
            await asyncio.sleep(self.club.pace)
            if socket is self._socket:
                move = automatic_player(state["game"])(state["view"], [], random.Random(version))
                self._sent[version + 1] = move
                await self.send(type="move", version=version, move=move)
                self.club.move_sent.set()

    async def _visit(self, web):
        """Whether the process let it in."""
        if web not in self.club.serving:
            return False
        url = f"ws://127.0.0.1:{self.club.ports[web]}/ws/matches/{self.match_id}/"
        try:
            async with connect(
                url, additional_headers=self._headers, proxy=None, ping_interval=None, open_timeout=None
            ) as self._socket:
                self._answered = None
                async for text in self._socket:
                    self._hear(json.loads(text), web)
                    if self.done:
                        break
                    await self.answer()
        except (OSError, WebSocketException):
            pass
        finally:
            was_in, self._socket, self.web = self._socket is not None, None, None
        return was_in

    def _hear(self, message, web):
        if message["type"] == "chat_line":
            self.lines_heard.add((message["line"]["seat"], message["line"]["text"]))
        elif message["type"] == "error":
            # A move is sent again after a lost connection, and the first may have been stored after all.
            assert message["code"] == "stale" or message.get("about") == "chat", f"{self} got {message}"
        elif message["type"] == "state":
            assert message["version"] >= self.version, f"{self} was taken back to {message['version']}"
            self.state, self.web = message, web
            self.turn_ends_at = time.time() + (message["clock"]["turn_left"] or 0)
            for version in [version for version in self._sent if version <= self.version]:
                self.acknowledged[version] = self._sent.pop(version)
