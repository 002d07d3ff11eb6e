"""Tapete under load: a throwaway site, and clients that behave as its page does.

Finished matches are replaced through the API.
"""

import asyncio
import itertools
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

import orjson
from django.db.models import Count

from benchmarks.load import stock, usage
from benchmarks.load.client import Client, post
from benchmarks.load.play import Table, a_few_at_a_time
from benchmarks.load.serving import serving
from benchmarks.throwaway import throwaway_site
from common.types import Json
from games.matches.models import Move
from tests.running_site import Site, free_port

SECONDS_BETWEEN_PINGS = 15
MOVES_IN_A_HAND = 36


class Page(Client):
    """Listens to the chat, and pings."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    async def visit(self, port: int, match_id: str) -> Client:
        await self.open(port, f"/ws/matches/{match_id}/", self.headers)
        self.send(b'{"type":"listen"}')
        asyncio.get_running_loop().call_later(random.uniform(0, SECONDS_BETWEEN_PINGS), self._ping)
        return self

    def on_text(self, text: bytes) -> None:
        message = orjson.loads(text)
        if message["type"] == "state":
            legal = self.choices(message["view"]) if message["view"] else ()
            self.update(message["version"], legal, over=message["result"] is not None)
        elif message["type"] == "error":
            self.fail(f"refused as {message['code']}")

    def choices(self, view: Json) -> Sequence[Json]:
        return view["legal"]

    def send_move(self, move: Json) -> None:
        self.send(orjson.dumps({"type": "move", "version": self.version, "move": move}))

    def _ping(self) -> None:
        if not self.failure:
            self.send(b'{"type":"ping"}')
            asyncio.get_running_loop().call_later(SECONDS_BETWEEN_PINGS, self._ping)


class Tapete:
    name = "Tapete"

    def __init__(self, site: Site, more_webs: Mapping[int, int] = {}) -> None:
        """`more_webs` has the pid for the port of each web process but the first."""
        self.site = site
        self.processes = {name: [process.pid] for name, process in site.processes.items()} | usage.services()
        self.web_pids = self.processes.get("web") or self.processes["serve"]
        self.web_pids += more_webs.values()
        self.ports = itertools.cycle([site.port, *more_webs])
        #: Whether matches begin part of the way through a hand, so that slow tables don't all score at once.
        self.staggered = False
        self._stocked_moves: Counter[str] = Counter()

    async def seat(self, targets: Sequence[int]) -> list[Table]:
        matches, rng = stock.deal("escoba", targets), random.Random(15)
        for each in matches if self.staggered else ():
            each.play_at_random(rng.randrange(MOVES_IN_A_HAND), rng)
        return await self.seat_at(matches)

    async def seat_at(
        self, matches: Sequence[stock.Stocked], page: Callable[[str], Page] = Page
    ) -> list[Table]:
        stock.store(matches)
        self._stocked_moves.update({each.match.pk: len(each.moves) for each in matches})
        return await a_few_at_a_time(self._connect(each.match.pk, map(page, each.tokens)) for each in matches)

    async def replace(self, table: Table) -> Table:
        host, guest = pages = [Page(seat.token) for seat in table.seats]
        match_id = (await self._post(host, "matches", {"game": "escoba", "clock": stock.CLOCK}))["id"]
        await self._post(guest, f"matches/{match_id}/join")
        table = await self._connect(match_id, pages)
        dealt = host.version + 1
        for page in pages:
            page.send(b'{"type":"ready","cut":"k3J9"}')
        for page in pages:
            await page.hear(dealt)
        return table

    def stored(self, acknowledged: Counter[str]) -> Counter[str]:
        moves = Move.objects.filter(match__in=acknowledged, auto=False).order_by()
        return Counter(dict(moves.values_list("match").annotate(Count("pk")))) - self._stocked_moves

    async def _connect(self, match_id: str, pages: Iterable[Page]) -> Table:
        ports = [next(self.ports), next(self.ports)]
        return Table(match_id, [await page.visit(ports.pop(), match_id) for page in pages])

    async def _post(self, page: Page, path: str, body: Json | None = None) -> Json:
        return await post(f"{self.site.url}/api/v1/{path}", body, page.headers)


@contextmanager
def running_tapete(*, webs: int = 1) -> Iterator[Tapete]:
    with throwaway_site() as site, ExitStack() as stack:
        more_webs = {}
        for _ in range(webs - 1):
            command = [sys.executable, "manage.py", "web", "--port", port := free_port()]
            more_webs[port] = stack.enter_context(serving(site, command, port=port))
        tapete = Tapete(site, more_webs)
        print(f"Tapete is at {site.url}. The web's pid is {', '.join(map(str, tapete.web_pids))}.")
        yield tapete
