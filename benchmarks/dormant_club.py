"""A small club on a site that may have many dormant matches besides, and the work whose cost is compared."""

import sys
from collections.abc import Callable
from datetime import timedelta

from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import User
from benchmarks import dormant_matches
from common.feeds import FEEDS, Reader
from games.matches.models import AnyClock, Clock, Heartbeats, Match, SlowClock
from games.matches.play import moves
from games.matches.play.changes import announce, find
from games.matches.play.decide import Attempt, Change
from games.matches.play.timeouts import sweep
from games.matches.setup import seating
from games.web.lobby import feeds as lobby

#: More than a feed names one by one.
MEMBERS = 150
#: As many as the lobby reads.
SLOW_TABLES = 24
LIVE = Clock(turn=600, reserve=3600)

Work = Callable[[], object]


class Club:
    def __init__(self, dormant: int, *, players_for: int) -> None:
        dormant_matches.fill(dormant, dormant_matches.add_players(players_for))
        self.members = [User.objects.create(username=f"member{number}") for number in range(MEMBERS)]
        for host in self.members[-SLOW_TABLES:]:
            seating.open_table(host=host, game="escoba", clock=SlowClock(3))
        for _ in range(3):
            self._start(SlowClock(3))
        self.live = self._start(LIVE)
        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(self.members[0])
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("VACUUM ANALYZE")  # as autovacuum would have by now

    @property
    def work(self) -> dict[str, Callable[[], Work]]:
        """Each gets ready, and gives what is to be timed."""
        return {
            "The sweep": lambda: self._sweep_after(timedelta()),
            "The sweep after an outage": lambda: self._sweep_after(timedelta(seconds=3)),
            "The lobby": lambda: self._load_lobby,
            f"Its feeds for {MEMBERS} pages": lambda: self._read_feeds,
            "A live move": self._next_move,
        }

    def _start(self, clock: AnyClock) -> str:
        host, guest = self.members[:2]
        match = seating.open_table(host=host, game="escoba", clock=clock)
        seating.join(match_id=match.id, user=guest)
        for user in (host, guest):
            seating.get_ready(match_id=match.id, user_id=user.pk, cut="")
        return match.id

    def _sweep_after(self, silence: timedelta) -> Work:
        beats = dict.fromkeys(["web", "sweep", "credited_until"], timezone.now() - silence)
        Heartbeats.objects.update_or_create(pk=1, defaults=beats)
        return sweep

    def _load_lobby(self) -> None:
        if (status := self.client.get("/").status_code) != 200:
            sys.exit(f"The lobby answered {status}.")

    def _read_feeds(self) -> None:
        for feed in FEEDS.values():
            if feed.read.__module__ == lobby.__name__:
                args = () if feed.takes(()) else ("member",)
                feed.read([Reader(member.pk, args) for member in self.members])

    def _next_move(self) -> Work:
        match = find(self.live)
        if max(match.position.scores if match.position else ()) >= 10:  # so that no move ends it
            Match.objects.filter(pk=self.live).delete()
            match = find(self._start(LIVE))
            self.live = match.id
        assert match.seat_to_move
        attempt = Attempt(match.id, match.version, moves.choose_move(match), match.seat_to_move.user_id)
        self._sweep_after(timedelta())

        def move() -> None:
            change = moves.make_together([attempt]).get(attempt)
            if not isinstance(change, Change):
                sys.exit(f"A move was not made: {change!r}")
            announce(change.match, change.events)

        return move
