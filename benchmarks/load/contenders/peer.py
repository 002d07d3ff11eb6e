"""boardgame.io under load: the game in benchmarks/peer, and as much of Socket.IO as a player needs.

It is version 0.50.2 with bgio-postgres 1.0.16, in production mode, with undo off and as large a pool as
Tapete's.
"""

import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import orjson
from django.conf import settings
from django.db import connection

from benchmarks.load import usage
from benchmarks.load.client import Client, post
from benchmarks.load.play import TARGET, Table, a_few_at_a_time
from benchmarks.load.serving import serving
from common.types import Json
from tests.running_site import ROOT, Site, free_port

FOLDER = ROOT / "benchmarks" / "peer"

OPENED, PING, PONG = b"0", b"2", b"3"
JOIN, EVENT = b"40/escoba,", b"42/escoba,"


class Player(Client):
    def __init__(self, match_id: str, player_id: str, credentials: str) -> None:
        self.match_id, self.player_id, self.credentials = match_id, player_id, credentials

    def on_text(self, text: bytes) -> None:
        if text.startswith(EVENT):
            kind, _, content, *_ = orjson.loads(text[len(EVENT) :])
            if kind in ("update", "sync"):
                state = content if kind == "update" else content["state"]
                self.update(state["_stateID"], state["G"]["legal"], over="gameover" in state["ctx"])
        elif text == PING:
            self.send(PONG)
        elif text.startswith(OPENED):
            self.send(JOIN)
        elif text.startswith(JOIN):
            self._emit("sync", self.match_id, self.player_id, self.credentials, 2)

    def send_move(self, move: Json) -> None:
        call = {"type": "play", "args": [move], "playerID": self.player_id, "credentials": self.credentials}
        self._emit(
            "update", {"type": "MAKE_MOVE", "payload": call}, self.version, self.match_id, self.player_id
        )

    def _emit(self, *event: object) -> None:
        self.send(EVENT + orjson.dumps(event))


class Peer:
    name = "boardgame.io"

    def __init__(self, port: int, pid: int) -> None:
        self.port = port
        self.processes = {"node": [pid], "PostgreSQL": usage.services()["PostgreSQL"]}

    async def seat(self, targets: Sequence[int]) -> list[Table]:
        return await a_few_at_a_time(map(self._open, targets))

    async def replace(self, table: Table) -> Table:
        return await self._open(TARGET)

    def stored(self, acknowledged: Counter[str]) -> Counter[str]:
        with connection.cursor() as cursor:
            query = """SELECT id, (state ->> '_stateID')::int FROM "Games" WHERE id = ANY(%s)"""
            cursor.execute(query, [list(acknowledged)])
            return Counter(dict(cursor.fetchall()))

    async def _open(self, target: int) -> Table:
        lobby = f"http://127.0.0.1:{self.port}/games/escoba"
        match_id = (await post(f"{lobby}/create", {"numPlayers": 2, "setupData": {"target": target}}))[
            "matchID"
        ]
        players: list[Client] = []
        for player_id in "01":
            joined = await post(f"{lobby}/{match_id}/join", {"playerID": player_id, "playerName": player_id})
            players.append(Player(match_id, player_id, joined["playerCredentials"]))
        for player in players:
            await player.open(self.port, "/socket.io/?EIO=4&transport=websocket")
        return Table(match_id, players)


def install() -> None:
    if not shutil.which("npm"):
        sys.exit("The peer needs Node and npm. `--alone` leaves it out.")
    if not (FOLDER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=FOLDER, check=True)


@contextmanager
def running_peer(site: Site) -> Iterator[Peer]:
    """In the site's own database, with as many connections as a web process may have."""
    port, connections = free_port(), settings.DATABASES["default"]["OPTIONS"]["pool"]["max_size"]
    command = ["node", FOLDER / "server.js", port, connections]
    with serving(site, command, port=port, NODE_ENV="production") as pid:
        yield Peer(port, pid)
