"""Puts a busy site through each fault, and checks what must hold during it and straight after."""

import asyncio
import itertools
import time
from collections import defaultdict
from contextlib import suppress
from inspect import isawaitable

import httpx
from django.db import InterfaceError, OperationalError
from django.db.models import Sum

from games.matches.models import Heartbeats, Match, Move
from games.matches.timing import crowding
from tests.faults.club import Club, Regulars, stored
from tests.faults.schedule import HANGS, SHORT_CLOCK, UNNOTICED, WEBS
from tournaments.models import Tournament

#: For anything that should take a moment. It allows for a busy machine, and is shorter than `club.CLOCK`.
PATIENCE = 45
SECONDS_FOR_HEALTH = 3
#: From the start of a hang until every player has been told. A busy machine is allowed for.
SECONDS_TO_GIVE_UP = 15
#: What one process may log about one hang.
MAX_LOGGED = 40_000


class Ordeal:
    def __init__(self, cluster, say):
        self.cluster = cluster
        self.say = say
        #: For each table whose mover never moves, the time before which they must not lose the turn.
        self.absentees = {}
        self._lines = itertools.count()

    async def run(self, faults):
        async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE) as http, asyncio.TaskGroup() as tasks:
            self.club = Club(self.cluster.ports, tasks, http)
            await self._until("the site starts", self._unhealthy, patience=3 * PATIENCE, every=0.25)
            await self.club.start()
            # Nobody moves at this table: its clock measures each credit, and its sockets just listen.
            self.idle, users, _ = await stored(self.club.dealt_table, 24 * 3600)
            self.idlers = [
                self.club.attend(self.idle.id, user, number=number, holding=True)
                for number, user in enumerate(users)
            ]
            [self.passer_by] = await stored(self.club.newcomers, 1)
            await self._play_resumes()
            for fault in faults:
                await self._undergo(fault)
            await self._closing_time()
            self.club.stop()

    async def _undergo(self, fault):
        await asyncio.sleep(fault.pause)
        await self._until("play is under way", self._lull)
        if fault.long and fault.stops_clocks:
            thinker, absentee = await self._thinker(SHORT_CLOCK), await self._thinker(SHORT_CLOCK)
        counted_from, *clock = await stored(self._read_idle_clock)
        self.club.move_sent.clear()
        await self._until("a move is sent", lambda: not self.club.move_sent.is_set(), every=0.001)
        await asyncio.sleep(fault.aim)

        logged = self.cluster.logged()
        (self.cluster.freeze if fault.hangs else self.cluster.kill)(*fault.victims)
        killed_at = time.time()
        self.club.serving -= set(fault.victims)
        self.say(f"Down: {fault}, with {len(self._tables())} tables in play")
        await asyncio.gather(self._meanwhile(fault), self._hang_is_named(fault, killed_at + fault.seconds))
        await asyncio.sleep(killed_at + fault.seconds - time.time())
        if fault.victims in [("beat",), ("redis",)]:  # the worker may have had a tick in hand
            killed_at = min(max(killed_at, (await stored(_heartbeats))["sweep"]), killed_at + UNNOTICED)
        restarted_at = time.time()
        await self._restart(fault, restarted_at)
        if fault.stops_clocks:
            if fault.long:
                self.absentees[absentee.match_id] = restarted_at
                await self._moves_in_time(thinker)
            await self._credited_once(*clock, counted_from, outage=restarted_at - killed_at)
        await self._play_resumes()
        self.say(f"Every table is moving, {time.time() - restarted_at:.1f} s after the restart")
        if fault.hangs:
            grown = {name: size - logged[name] for name, size in self.cluster.logged().items()}
            self.say(f"    Bytes logged: {grown}")
            assert max(grown.values()) < MAX_LOGGED, "A log is flooded"

    async def _restart(self, fault, restarted_at):
        if fault.hangs:
            self.cluster.thaw()
        else:
            self.cluster.start(*fault.victims)
        self.club.pace *= 4  # on a busy machine, play would leave them no processor to start with
        await self._until("the site is healthy", self._unhealthy, patience=3 * PATIENCE, every=0.25)
        if fault.stops_clocks:
            await self._heartbeats_follow("web", "sweep", after=restarted_at)
        self.club.pace /= 4

    async def _hang_is_named(self, fault, until):
        """By every web process, in time, and to many who ask at once."""
        while fault.hangs and time.time() + SECONDS_FOR_HEALTH / 2 < until:
            await asyncio.sleep(0.3)  # past any answer from before the hang
            urls = [f"http://127.0.0.1:{self.cluster.ports[web]}/healthz" for web in WEBS] * 10
            answers = await asyncio.gather(
                *(self.club.http.get(url, timeout=SECONDS_FOR_HEALTH) for url in urls)
            )
            for answer in answers:
                assert (answer.status_code, answer.json()["down"]) == (503, [HANGS[fault.kind]]), answer.text

    async def _players_are_told(self):
        def kept_waiting():
            return [str(client) for client in self.club.playing if client.kept_waiting]

        async with asyncio.timeout(SECONDS_TO_GIVE_UP):
            answer = await self.club.ask_for_table(Regulars("escoba", 2), self.passer_by)
            assert answer.status_code == 503, f"A new table was answered with {answer.status_code}"
            await self._until("no move is kept waiting", kept_waiting)

    async def _meanwhile(self, fault):
        """Whatever doesn't need the dead part goes on."""
        if fault.stops_people:
            if fault.hangs:
                await self._players_are_told()
            return
        waits = [self._tables_move(with_bots=not fault.stops_clocks), self._newcomer_sits_down()]
        if fault.long and not fault.stops_clocks:
            match_id = (await self._thinker(3)).match_id
            self.absentees[match_id] = time.time()
            waits.append(self._until("clocks run on one web process", self._absentees_waited_for, [match_id]))
        await asyncio.gather(*waits)

    async def _newcomer_sits_down(self):
        [user] = await stored(self.club.newcomers, 1)
        answer = await self.club.ask_for_table(Regulars("escoba", 2), user)
        assert answer.status_code == 201, f"A new table was answered with {answer.status_code}"
        client = self.club.attend(answer.json()["id"], user.pk, number=0)
        await self._until("a newcomer connects", lambda: client.state is None)

    # Clocks

    async def _thinker(self, seconds):
        """Someone whose turn it is. They connect, since a site just started waits for those who haven't."""
        match, _, mover = await stored(self.club.dealt_table, seconds)
        return self.club.attend(match.id, mover, number=0, holding=True)

    async def _heartbeats_follow(self, *parts, after):
        for part in parts:
            await self._until(f"the {part} has a heartbeat", _no_heartbeat, part, after)
            after = (await stored(_heartbeats))[part]

    async def _moves_in_time(self, thinker):
        # Once another sweep begins, the one before has had its chance to time them out.
        await self._heartbeats_follow("sweep", after=time.time())
        thinker.holding = False
        await thinker.answer()
        moves = Move.objects.filter(match=thinker.match_id)
        await self._until("the player on the short clock moves", lambda: stored(lambda: not moves.exists()))
        assert not (await stored(moves.first)).auto, f"{thinker} lost on time because of the outage"

    def _read_idle_clock(self):
        beats = _heartbeats()
        idle = Match.objects.filter(pk=self.idle.pk)
        deadline, excused = idle.values_list("turn_ends_at", Sum("seats__seconds_excused")).get()
        counted_from = max(min(beats["web"], beats["sweep"]), beats["credited_until"])
        return counted_from, deadline.timestamp(), excused

    async def _credited_once(self, deadline, excused, counted_from, *, outage):
        _, new_deadline, now_excused = await stored(self._read_idle_clock)
        credit = new_deadline - deadline - (now_excused - excused)
        if outage > UNNOTICED + 0.1:
            assert credit > outage - 0.1, f"An outage of {outage:.1f} s added only {credit:.1f} s to a clock"
        assert credit <= time.time() - counted_from, f"{credit:.1f} s were added, more than have passed"
        # Time to reconnect is given from an instalment back, and an instalment ahead.
        most = time.time() - counted_from + 2 * crowding.INSTALMENT.total_seconds()
        assert new_deadline - deadline <= most, "The same time was both credited and excused"
        await self._until(
            "players are shown the new clock",
            lambda: [str(idler) for idler in self.idlers if idler.turn_ends_at < new_deadline - 0.1],
        )

    async def _absentees_waited_for(self, match_ids):
        moves = await stored(list, Move.objects.filter(match__in=match_ids))
        for move in moves:
            assert move.made_at.timestamp() > self.absentees[move.match_id], "A timeout fell in the outage"
        return set(match_ids) - {move.match_id for move in moves if move.auto}

    # Play

    def _tables(self):
        tables = defaultdict(list)
        for client in self.club.playing:
            if client.web and client.state["status"] == "playing" and client.state["seat"] is not None:
                tables[client.match_id].append(client)
        return list(tables.values())

    def _lull(self):
        """The kinds of table that are not in play right now."""
        tables = self._tables()
        split = [table[0].state for table in tables if len({client.web for client in table}) > 1]
        states = [table[0].state for table in tables]
        present = {
            "Escoba on two processes": any(state["game"] == "escoba" for state in split),
            "Mentiroso on two processes": any(state["game"] == "mentiroso" for state in split),
            "ranked": any(state["ranked"] for state in states),
            "casual": any(not state["ranked"] for state in states),
            "with bots": any(map(_has_bots, states)),
            "tournament": any(state["fixture"] for state in states),
        }
        return [kind for kind, found in present.items() if not found]

    async def _tables_move(self, *, with_bots=True):
        """Every socket hears of two more moves than are stored now, or of the end."""
        versions = dict(await stored(list, Match.objects.values_list("pk", "version")))
        clients = [
            client
            for client in self.club.playing
            if with_bots or (client.state and not _has_bots(client.state))
        ]

        def waiting():
            return [
                str(client)
                for client in clients
                if not client.done and client.version < versions.get(client.match_id, 0) + 2
            ]

        await self._until("every table moves on", waiting)

    async def _play_resumes(self):
        await asyncio.gather(*(client.go_home() for client in [*self.club.playing, *self.idlers]))
        await asyncio.gather(self._tables_move(), self._processes_hear_each_other())

    async def _processes_hear_each_other(self):
        """By chat, since a state would come anyway, and only late, from the database."""
        text = f"Hola {next(self._lines)}"
        said_at = 0

        async def deaf():
            nonlocal said_at
            if time.time() > said_at + 2 and all(idler.web == idler.home for idler in self.idlers):
                said_at = time.time()
                for message in ({"type": "listen"}, {"type": "say", "text": text}):
                    for idler in self.idlers:
                        await idler.send(**message)
                    await asyncio.sleep(0.1)
            return [str(each) for each in self.idlers if not {(0, text), (1, text)} <= each.lines_heard]

        await self._until("the web processes hear each other", deaf)

    async def _closing_time(self):
        def unfinished():
            tournaments = Tournament.objects.exclude(status="finished").values_list("pk")
            return [*tournaments, *self.club.live_seats().values_list("match"), *map(str, self.club.playing)]

        self.club.open, self.club.pace = False, 0
        await self._until("absentees time out", self._absentees_waited_for, list(self.absentees))
        await self._until("all play ends", lambda: stored(unfinished), patience=3 * PATIENCE, every=0.25)

    async def _unhealthy(self):
        down = {}
        for web in WEBS:
            with suppress(httpx.TransportError):
                down[web] = "no answer"
                answer = await self.club.http.get(f"http://127.0.0.1:{self.cluster.ports[web]}/healthz")
                self.club.serving.add(web)
                down[web] = answer.status_code != 200 and answer.text
        return {web: why for web, why in down.items() if why}

    async def _until(self, what, missing, *args, patience=PATIENCE, every=0.1):
        """Wait until nothing is `missing`."""
        started, found = time.monotonic(), None
        while True:
            assert not self.cluster.dead(), f"Ended without being killed: {self.cluster.dead()}"
            last = found
            try:
                found = missing(*args)
                found = await found if isawaitable(found) else found
            except (InterfaceError, OperationalError) as error:
                found = error  # our own connection, after PostgreSQL's restart
            waited = time.monotonic() - started
            if not found:
                if waited > 5:
                    self.say(f"    Waited {waited:.0f} s until {what}, lastly for {last}")
                return
            assert waited < patience, f"Waited {patience} s in vain until {what}: {found}"
            await asyncio.sleep(every)


def _has_bots(state):
    return any(player["bot"] for player in state["players"])


def _heartbeats():
    row = Heartbeats.objects.values("web", "sweep", "credited_until").get()
    return {name: moment.timestamp() for name, moment in row.items()}


async def _no_heartbeat(part, since):
    return (await stored(_heartbeats))[part] <= since
