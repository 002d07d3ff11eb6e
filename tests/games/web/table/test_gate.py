import asyncio
import threading

from asgiref.sync import async_to_sync

from games.matches.timing import crowding
from games.web.table import gate


def test_a_burst_takes_few_threads_and_shows_as_a_crowd_once_it_has_waited(db, monkeypatch):
    monkeypatch.setattr(gate, "SECONDS_TO_KEEP_A_PLACE", 30)
    monkeypatch.setattr(crowding, "SECONDS_OF_PATIENCE", 0.1)
    inside, go_on = [], threading.Event()

    def work(number):
        inside.append(number)
        assert go_on.wait(30)
        return number

    async def burst():
        everyone = asyncio.gather(*(gate.in_turn(work, number) for number in range(50)))
        while len(inside) < gate.AT_A_TIME:
            await asyncio.sleep(0.01)
        await asyncio.sleep(0.2)
        at_first = sorted(inside)
        go_on.set()
        return at_first, await everyone

    assert async_to_sync(burst)() == ([0, 1], list(range(50)))
    assert crowding.noticed.is_set()


def test_an_open_socket_passes_a_burst_of_handshakes(db, monkeypatch):
    monkeypatch.setattr(gate, "SECONDS_TO_KEEP_A_PLACE", 30)
    monkeypatch.setattr(gate, "AT_A_TIME", 1)
    served = []

    async def burst():
        handshakes = [gate.as_newcomer(served.append, "new") for _ in range(20)]
        await asyncio.gather(*handshakes, gate.in_turn(served.append, "open"))

    async_to_sync(burst)()
    assert served.index("open") == 1


def test_work_that_waits_for_a_lock_holds_up_no_other(db, monkeypatch):
    monkeypatch.setattr(gate, "SECONDS_TO_KEEP_A_PLACE", 0.01)
    lock = threading.Event()

    async def behind_the_stuck():
        stuck = [gate.in_turn(lock.wait, 10) for _ in range(gate.AT_A_TIME)]
        return await asyncio.gather(*stuck, gate.in_turn(lock.set))

    assert async_to_sync(behind_the_stuck)() == [True, True, None]


def test_a_tables_handshake_does_not_wait_for_a_burst_of_pages():
    served = []

    async def burst():
        pages = [gate.as_onlooker(served.append, "page") for _ in range(40)]
        await asyncio.gather(*pages, gate.as_newcomer(served.append, "table"))

    asyncio.run(burst())
    assert served.index("table") < 10
