"""A human table's moves and timeouts on an idle site, and while experts think and a review runs.

Run `scripts/in-venv dev python -m benchmarks.responsiveness`, under `scripts/with-services` for PostgreSQL
and Redis.

Eight experts think at once.
"""

import argparse
import os
import sys
import threading
import time
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from statistics import median, quantiles

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.test import Client
from django.urls import reverse

from accounts.models import User
from benchmarks.throwaway import throwaway_site
from games.matches.models import Match, Move
from games.web.replay.models import Review
from tests import clients, tables
from tests.running_site import Site, http, wait_until

EXPERT_TABLES = 8
ROUNDS = 3
SECONDS_TO_SETTLE = 2
SECONDS_MEASURED = 4.5
TIMEOUTS_A_PERIOD = 8
MAX_SLOWDOWN = 2
MAX_SECONDS_LATE = 2
MAX_SECONDS_TO_REVIEW = 30


@dataclass
class Sample:
    moves: list[float] = field(default_factory=list)
    deadlines: dict[str, datetime] = field(default_factory=dict)
    expert_moves: int = 0
    reviewed_moves: int = 0

    def lateness(self) -> list[float]:
        timeouts = Move.objects.filter(auto=True).order_by("version")
        return [
            (wait_until(timeouts.filter(match=match_id).first).made_at - due).total_seconds()
            for match_id, due in self.deadlines.items()
        ]


def new_user() -> User:
    return User.objects.create_user(f"u{uuid.uuid4().hex[:10]}")


def moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)


class HumanTable:
    def __init__(self, site: Site) -> None:
        self._players = [clients.Program(site, new_user()) for _ in range(2)]
        self._sockets: list[clients.Socket] = []

    def time_a_move(self) -> float:
        """From sending it until its sender hears the new state."""
        while not (self._sockets and (mover := clients.whose_turn(*self._sockets))):
            self._sit_down()
        move, began = mover.sensible_move(), time.perf_counter()
        mover.move(move)
        return time.perf_counter() - began

    def _sit_down(self) -> None:
        host, guest = self._players
        guest.join(match_id := host.create())
        self._sockets = [host.connect(match_id), guest.connect(match_id)]
        clients.start(*self._sockets)


def play_experts(program: clients.Program, busy: threading.Event) -> None:
    """Answers at once, so that its expert is always to move."""
    while True:
        with program.connect(program.create(bots=["expert"])) as socket:
            clients.start(socket)
            while clients.whose_turn(socket) and busy.wait():
                socket.move()


class Reviewer:
    def __init__(self, site: Site) -> None:
        match = tables.play_out(tables.start_match([user := new_user(), new_user()]))
        self._review = Review.objects.filter(match=match)
        self._url = site.url + reverse("replay:review", args=[match.pk])
        (browser := Client()).force_login(user)
        token, session = uuid.uuid4().hex, browser.session.session_key
        self._headers = {"Cookie": f"sessionid={session}; csrftoken={token}", "X-CSRFToken": token}

    def start(self) -> None:
        http.post(self._url, headers=self._headers).raise_for_status()

    def time_one(self) -> None:
        """From asking for it until it is stored."""
        began = time.perf_counter()
        self.start()
        wait_until(self._review.filter(result__isnull=False).exists, seconds=MAX_SECONDS_TO_REVIEW)
        print(f"A review of {self.stop()} moves took {time.perf_counter() - began:.1f} s on the idle site.")

    def keep_going(self) -> int:
        """Start again if it has finished, and say how many moves that took."""
        if finished := self._review.filter(result__isnull=False).first():
            self._review.delete()
            self.start()
        return finished.done if finished else 0

    def stop(self) -> int:
        done = self._review.get().done
        self._review.delete()
        return done


def measure(site: Site) -> tuple[Sample, Sample]:
    idle, busy, thinking, rng = Sample(), Sample(), threading.Event(), Random(15)
    periods = [idle, busy] * ROUNDS
    reviewer, table = Reviewer(site), HumanTable(site)
    reviewer.time_one()
    absent = [tables.start_match([new_user(), new_user()]).pk for _ in periods * TIMEOUTS_A_PERIOD]
    Match.objects.filter(pk__in=absent).update(due_at=moment(time.time() + 3600))
    for _ in range(EXPERT_TABLES):
        program = clients.Program(site, new_user())
        threading.Thread(target=play_experts, args=[program, thinking], daemon=True).start()

    for sample in periods:
        if sample is busy:
            thinking.set()
            reviewer.start()
        begins = time.time() + SECONDS_TO_SETTLE
        ends = begins + SECONDS_MEASURED
        for _ in range(TIMEOUTS_A_PERIOD):
            match_id, due = absent.pop(), moment(rng.uniform(begins, ends - MAX_SECONDS_LATE))
            Match.objects.filter(pk=match_id).update(due_at=due)
            sample.deadlines[match_id] = due
        time.sleep(max(begins - time.time(), 0))
        while time.time() < ends:
            sample.moves.append(table.time_a_move())
            sample.reviewed_moves += reviewer.keep_going()
            time.sleep(rng.uniform(0.02, 0.08))
        meanwhile = Move.objects.filter(made_at__range=(moment(begins), moment(ends)))
        sample.expert_moves += meanwhile.filter(seat=1, match__seats__bot="expert").count()
        if sample is busy:
            thinking.clear()
            sample.reviewed_moves += reviewer.stop()
    return idle, busy


def report(name: str, sample: Sample) -> None:
    late = sample.lateness()
    print(
        f"{name}: {len(sample.moves)} moves, median {median(sample.moves) * 1000:.1f} ms,"
        f" 95th percentile {quantiles(sample.moves, n=20)[-1] * 1000:.1f} ms;"
        f" {len(late)} timeouts, median {median(late):.2f} s late, worst {max(late):.2f} s;"
        f" {sample.expert_moves} experts' moves; {sample.reviewed_moves} moves reviewed"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot-delay", type=float, default=0, help="seconds (default: 0, the heaviest load)")
    delay = parser.parse_args().bot_delay
    with throwaway_site(bot_delay=delay) as site:
        idle, busy = measure(site)
        threading.excepthook = lambda error: None  # the experts' opponents are about to lose their site
        report("idle", idle)
        report("busy", busy)
        slowdown, latest, log = median(busy.moves) / median(idle.moves), max(busy.lateness()), site.log
    print(f"A move takes {slowdown:.2f} times as long. The load average is {os.getloadavg()[0]:.1f}.")
    if not (busy.expert_moves and busy.reviewed_moves):
        sys.exit(f"The site did not do all its work. Its log:\n{log}")
    if slowdown > MAX_SLOWDOWN or latest > MAX_SECONDS_LATE:
        sys.exit(f"The limits are {MAX_SLOWDOWN} times as long, and {MAX_SECONDS_LATE} s late.")


if __name__ == "__main__":
    main()
