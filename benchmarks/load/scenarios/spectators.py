"""One table with a crowd watching."""

import asyncio
import re
from argparse import ArgumentParser, Namespace
from functools import partial
from time import perf_counter

from benchmarks.load import stock
from benchmarks.load.contenders.tapete import Page, running_tapete
from benchmarks.load.measure import describe_delays, measure
from benchmarks.load.play import Pace, Room, a_few_at_a_time
from common.types import Json

ENDLESS_TARGET = 10_000
VERSION = re.compile(rb'"version": ?(\d+)')


class Player(Page):
    def __init__(self, sent: dict[int, float], token: str) -> None:
        super().__init__(token)
        self._sent = sent

    def send_move(self, move: Json) -> None:
        self._sent[self.version + 1] = perf_counter()
        super().send_move(move)


class Spectator(Page):
    """Reads only the version, or the generator's parsing for the crowd would delay its players."""

    def __init__(self, last_heard: dict[int, float]) -> None:
        super().__init__()
        self._last_heard = last_heard

    def on_text(self, text: bytes) -> None:
        if found := VERSION.search(text):
            self.update(int(found[1]), ())
            self._last_heard[self.version] = self.heard_at
        else:
            super().on_text(text)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--spectators", type=int, default=500, help="visitors with no account")
    parser.add_argument("--every", type=float, default=0.25, help="seconds between moves")
    parser.add_argument("--seconds", type=float, default=50, help="measured")


async def run(options: Namespace) -> list[str]:
    sent: dict[int, float] = {}
    last_heard: dict[int, float] = {}
    with running_tapete() as tapete:
        [table] = await tapete.seat_at(stock.deal("escoba", [ENDLESS_TARGET]), partial(Player, sent))
        crowd = await a_few_at_a_time(
            Spectator(last_heard).visit(tapete.site.port, table.match_id) for _ in range(options.spectators)
        )
        await asyncio.sleep(1)  # for the last of them to settle
        period = await measure(Room(tapete, [table]), Pace(options.seconds, options.every))
        version = table.seats[0].version
        await asyncio.gather(
            *(asyncio.wait_for(each.hear(version), 5) for each in crowd), return_exceptions=True
        )
        behind = sum(each.version < version for each in crowd)
        for client in [*table.seats, *crowd]:
            client.close()

    delays = [last_heard[version] - at for version, at in sent.items() if version in last_heard]
    print(f"{options.spectators} spectators: {period}")
    print(f"  ms to the last spectator: {describe_delays(delays)}")
    return [*period.misses(timed=True), *([f"{behind} spectators missed the last move"] if behind else [])]
