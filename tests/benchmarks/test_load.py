"""The load generator still plays on the site, and its check of what was stored can fail."""

import asyncio
from contextlib import closing

from django.db import connection

from benchmarks.load import stock
from benchmarks.load.contenders.tapete import MOVES_IN_A_HAND, Tapete
from benchmarks.load.measure import measure
from benchmarks.load.play import Pace, Room
from games.matches.models import Match, Move


def test_it_finishes_a_match_starts_another_and_notices_a_lost_move(site, monkeypatch):
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # as the generator does, for itself and not the site

    async def play():
        tapete = Tapete(site)
        [nearly_over] = stock.deal("escoba", [1])
        for _ in range(MOVES_IN_A_HAND - 2):
            nearly_over.play(nearly_over.view["legal"][0])
        with closing(connection), closing(Room(tapete, await tapete.seat_at([nearly_over]))) as room:
            period = await measure(room, Pace(seconds=120, moves=5))
            first, second = nearly_over.match.pk, room.tables[0].match_id
            assert (period.errors, period.finished, len(period.delays)) == ([], 1, 5)
            assert room.acknowledged == {first: 2, second: 3}
            assert Match.objects.get(pk=first).status == "finished"

            Move.objects.filter(match=second).last().delete()
            await room.check_stored(patience=0)
            assert room.errors == ["acknowledged but not stored (1)"]
            Match.objects.filter(pk=second).delete()

    asyncio.run(play())
