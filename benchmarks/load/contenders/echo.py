"""The floor: a move's message goes to a bare Channels consumer, and comes back."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import orjson

from benchmarks.load.client import Client
from benchmarks.load.play import Table, a_few_at_a_time
from benchmarks.load.serving import serving
from common.types import Json
from tests.running_site import Site, free_port


class Caller(Client):
    def on_open(self) -> None:
        self.update(0, [{"type": "play", "card": "6e", "capture": ["11b"]}])

    def on_text(self, text: bytes) -> None:
        self.update(orjson.loads(text)["version"] + 1, self.legal)

    def send_move(self, move: Json) -> None:
        self.send(orjson.dumps({"type": "move", "version": self.version, "move": move}))


class Echo:
    name = "Channels echo"

    def __init__(self, port: int, pid: int) -> None:
        self.port = port
        self.processes = {"Daphne": [pid]}

    async def seat(self, targets: Sequence[int]) -> list[Table]:
        callers = await a_few_at_a_time(Caller().open(self.port, "/") for _ in targets)
        return [Table("echo", [caller]) for caller in callers]

    async def replace(self, table: Table) -> Table:
        raise AssertionError("an echo is never over")

    def stored(self, acknowledged: Counter[str]) -> Counter[str]:
        """It stores nothing, so there is nothing to check."""
        return acknowledged


@contextmanager
def running_echo(site: Site) -> Iterator[Echo]:
    port, application = free_port(), "benchmarks.load.contenders.echo_asgi:application"
    command = [sys.executable, "-m", "daphne", "-v", 0, "-b", "127.0.0.1", "-p", port, application]
    with serving(site, command, port=port) as pid:
        yield Echo(port, pid)
