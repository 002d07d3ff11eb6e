"""People who keep several kinds of table and a tournament going, until closing time."""

import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import httpx
from django.db import InterfaceError, OperationalError, connection, transaction
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from games.matches.models import Clock, Match, MatchTarget, Seat
from games.matches.setup import seating
from games.rules.catalog import GAMES
from tests.faults.client import Client
from tests.faults.schedule import WEBS
from tests.tournaments.building import make_tournament
from tournaments.models import Tournament

#: Nobody here thinks for long, so this runs out only if the site fails them.
CLOCK = Clock(turn=120, reserve=0)
SECONDS_TO_THINK = 0.15


@dataclass(frozen=True)
class Regulars:
    game: str
    people: int
    bots: tuple[str, ...] = ()
    ranked: bool = False
    watched: bool = False

    @property
    def options(self):
        return {"seats": self.people + len(self.bots), "target": 1}


REGULARS = [
    Regulars("escoba", 2, ranked=True, watched=True),
    Regulars("escoba", 3),
    Regulars("escoba", 1, bots=("strong",)),
    Regulars("mentiroso", 2, ranked=True),
    Regulars("mentiroso", 2, bots=("casual",), ranked=True, watched=True),
    Regulars("mentiroso", 1, bots=("casual",)),
]

_database = ThreadPoolExecutor(1)


async def stored(function, *args, **kwargs):
    """Call something that uses the database, away from the clients' event loop."""

    def call():
        try:
            return function(*args, **kwargs)
        except (InterfaceError, OperationalError):
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_database, call)


class Club:
    def __init__(self, ports, tasks, http):
        self.ports = ports
        self.http = http
        #: The web processes to which a proxy would send people.
        self.serving = set()
        self.open = True
        self.pace = SECONDS_TO_THINK
        self.move_sent = asyncio.Event()
        #: Those at the regulars' tables and the tournaments', by match and user.
        self.clients = {}
        self._tasks = tasks
        self._running = []
        self._tokens = {}
        self._regulars = {}
        self._entrants = []
        self._numbers = itertools.count(1)

    async def start(self):
        await stored(self._enrol)
        self._running.append(self._tasks.create_task(self._keep_going()))

    def stop(self):
        for task in self._running:
            task.cancel()

    @property
    def playing(self):
        return [client for client in self.clients.values() if not client.done]

    def attend(self, match_id, user_id, *, number, holding=False):
        """Neighbouring numbers are at home on different processes."""
        client = Client(self, match_id, self._tokens.get(user_id), home=WEBS[number % 2], holding=holding)
        self._running.append(self._tasks.create_task(client.run()))
        return client

    def newcomers(self, count):
        users = [User.objects.create(username=f"socio{next(self._numbers)}") for _ in range(count)]
        self._tokens |= {user.pk: issue_token(user) for user in users}
        return users

    @transaction.atomic
    def dealt_table(self, seconds):
        """Two newcomers at Escoba with the clock running. Only those who are told to `attend` come."""
        users, options = self.newcomers(2), GAMES["escoba"].options({})
        match = seating.create_match(game="escoba", options=options, clock=Clock(seconds, 0), players=users)
        for user in users:
            seating.get_ready(match_id=match.id, user_id=user.pk, cut="k3J9")
        match = Match.objects.get(pk=match.pk)
        return match, [seat.user_id for seat in match.seated], match.seat_to_move.user_id

    def live_seats(self):
        people = [*self._entrants, *itertools.chain(*self._regulars.values())]
        return Seat.objects.filter(user__in=people, match__status__in=Match.UNFINISHED)

    def _enrol(self):
        MatchTarget.objects.filter(game="escoba", value=1).update(ranked=True)
        self._regulars = {regulars: self.newcomers(regulars.people) for regulars in REGULARS}
        self._entrants = self.newcomers(3)

    async def _keep_going(self):
        while True:
            with suppress(InterfaceError, OperationalError, httpx.TransportError):
                await self._seat_everyone()
            await asyncio.sleep(0.25)

    async def _seat_everyone(self):
        seats = await stored(lambda: list(self.live_seats().values_list("match", "user", "number")))
        watched = [users[0].pk for regulars, users in self._regulars.items() if regulars.watched]
        seats += [(match_id, None, number + 1) for match_id, user_id, number in seats if user_id in watched]
        for match_id, user_id, number in seats:
            if (match_id, user_id) not in self.clients:
                self.clients[match_id, user_id] = self.attend(match_id, user_id, number=number)
        if not self.open:
            return
        await stored(self._hold_tournament)
        busy = {user_id for _, user_id, _ in seats}
        for regulars, users in self._regulars.items():
            if users[0].pk not in busy:
                await self._open_table(regulars, users)

    async def _open_table(self, regulars, users):
        if regulars.people > 1:  # as matchmaking does
            options = GAMES[regulars.game].options(regulars.options)
            create = partial(seating.create_match, game=regulars.game, options=options, clock=CLOCK)
            await stored(create, players=[*users, *regulars.bots], ranked=regulars.ranked)
        elif self.serving:
            await self.ask_for_table(regulars, users[0])

    async def ask_for_table(self, regulars, user):
        clock = {"turn": CLOCK.turn, "reserve": CLOCK.reserve}
        return await self.http.post(
            f"http://127.0.0.1:{self.ports[min(self.serving)]}/api/v1/matches",
            json={"game": regulars.game, "options": regulars.options, "bots": regulars.bots, "clock": clock},
            headers={"Authorization": f"Bearer {self._tokens[user.pk]}"},
        )

    @transaction.atomic
    def _hold_tournament(self):
        if not Tournament.objects.exclude(status="finished").exists():
            make_tournament(
                "swiss",
                [*self._entrants, "Bot"],
                online=True,
                rated=True,
                options={"target": 1},
                format_options={"rounds": 2},
                turn_seconds=CLOCK.turn,
                reserve_seconds=CLOCK.reserve,
                break_seconds=0,
                due_at=timezone.now(),
            )
