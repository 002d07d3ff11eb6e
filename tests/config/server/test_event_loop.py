import asyncio
import threading

from config.server.web import event_loop
from config.server.web.event_loop import Pace, wait_for_a_turn
from games.matches.timing import crowding


def test_a_stalled_loop_holds_up_the_heartbeat_and_shows_as_a_crowd(monkeypatch):
    async def stall():
        beating = threading.Thread(target=wait_for_a_turn, args=[asyncio.get_running_loop()])
        beating.start()
        assert crowding.noticed.wait(10)
        assert beating.is_alive()
        await asyncio.to_thread(beating.join)

    monkeypatch.setattr(crowding, "SECONDS_OF_PATIENCE", 0.01)
    asyncio.run(stall())


def test_the_heartbeat_ends_with_the_loop():
    loop = asyncio.new_event_loop()
    loop.close()
    assert not wait_for_a_turn(loop)


def test_a_paced_thread_waits_for_a_loop_that_is_behind(monkeypatch):
    async def fall_behind():
        pace = Pace(asyncio.get_running_loop())
        pace.let_the_loop_catch_up()  # which finds nothing amiss, and asks the loop for a turn
        working = threading.Thread(target=pace.let_the_loop_catch_up)
        working.start()
        working.join(0.2)
        assert working.is_alive()
        await asyncio.to_thread(working.join)

    monkeypatch.setattr(event_loop, "SECONDS_A_TURN_MAY_TAKE", 0)
    monkeypatch.setattr(crowding, "SECONDS_OF_PATIENCE", 60)
    asyncio.run(fall_behind())
