"""Two actions that want the same rows, with the second let in before each lock that the first takes."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.db.models import F

from accounts.models import User
from accounts.personal_data import delete_account
from common.refusals import Refusal
from games.matches.models import Match, Seat
from games.matches.play import leaving
from games.matches.play.changes import locked
from games.matches.setup import seating
from games.matches.timing import downtime
from games.web.profiles import counting
from tests.half_written.database import dump, restore
from tests.running_site import DATABASE_URL
from tests.tables import start_match
from tests.tournaments.building import make_tournament
from tournaments.engine import control
from tournaments.engine.advance import advance
from tournaments.models import Table

pytestmark = pytest.mark.skipif(not DATABASE_URL, reason="SQLite has one lock, and so no order")


def interleave(first, second):
    """Fails on a deadlock, or on any other error of either action."""
    before, locks = dump(), []

    def note(execute, sql, params, many, context):
        if sql.endswith(" UPDATE") and (sql, params) not in locks:
            locks.append((sql, params))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        first()
    assert locks
    for lock in locks:
        restore(before, present=dump())
        _let_in(second, before=lock, of=first)


def _let_in(second, *, before, of):
    running = []

    def pause(execute, sql, params, many, context):
        if (sql, params) == before and not running:
            running.append(thread.submit(_on_its_own_connection, second))
            while not (running[0].done() or _keeps_someone_waiting()):
                time.sleep(0.005)
        return execute(sql, params, many, context)

    with ThreadPoolExecutor(1) as thread, connection.execute_wrapper(pause):
        of()
    running[0].result()


def _keeps_someone_waiting():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()


def _on_its_own_connection(action):
    try:
        action()
    finally:
        connection.close()


def unless_too_late(action, **arguments):
    def attempt():
        with suppress(Refusal):
            action(**arguments)

    return attempt


def deleting(user):
    return lambda: delete_account(User.objects.get(pk=user.pk))


def begin(players, **fields):
    tournament = make_tournament("knockout", players, online=True, rated=True, **fields)
    Seat.objects.update(left=Seat.Left.RESIGNED)  # or it would wait for their other matches
    advance(tournament.pk)
    Seat.objects.update(left="")
    for user in players:
        match = Match.objects.get(seats__user=user, tournament_table__round__tournament=tournament)
        seating.get_ready(match_id=match.pk, user_id=user.pk, cut="")
    return tournament


@pytest.fixture
def busy(users):
    """Ana plays in two tournaments, the second of them Luis's, and has a ranked match with Marta.

    A database from an earlier release can be in that state.
    """
    ana, luis, marta, _ = users
    ranked = start_match([ana, marta], ranked=True)  # first, since only a tournament seats her again
    begin([ana, luis])
    return SimpleNamespace(tournament=begin(users, organiser=luis), ranked=ranked)


def test_deleting_an_account_while_its_tournament_is_cancelled(busy, users):
    cancel = unless_too_late(control.cancel, tournament_id=busy.tournament.pk, by=users[1])
    interleave(deleting(users[0]), cancel)
    assert User.objects.get(pk=users[0].pk).is_deleted
    assert not Match.objects.filter(status__in=Match.UNFINISHED).exists()


def test_deleting_an_account_while_its_organisers_is_deleted(busy, users):
    control.pause(tournament_id=busy.tournament.pk, by=users[1])  # so that it goes with its organiser
    interleave(deleting(users[1]), deleting(users[2]))
    assert User.objects.filter(is_deleted=True).count() == 2


def test_deleting_an_account_while_its_ranked_match_ends_and_is_counted(busy, users):
    def end_and_count():
        unless_too_late(leaving.resign, match_id=busy.ranked.pk, user_id=users[2].pk)()
        counting.count(busy.ranked.pk)

    interleave(deleting(users[0]), end_and_count)
    assert users[2].ratings.get().matches == 1


@pytest.mark.parametrize("action", ["cancel", "credit_outage"])
def test_several_matches_are_locked_in_the_order_of_their_ids(users, action):
    tournament = begin(users)
    ids = list(Match.objects.order_by("pk").values_list("pk", flat=True))
    # Every other order is the opposite one: by table, by deadline, and by place on disk.
    for number, match_id in enumerate(reversed(ids), start=10):
        Table.objects.filter(match=match_id).update(number=number)
        Match.objects.filter(pk=match_id).update(due_at=F("due_at") + timedelta(seconds=number))

    @transaction.atomic
    def lock_one_by_one():
        for match_id in ids:
            with locked(match_id):
                pass

    actions = {
        "cancel": partial(control.cancel, tournament_id=tournament.pk, by=None),
        "credit_outage": partial(downtime.credit_outage, certain=True),
    }
    revisions = dict(Match.objects.values_list("pk", "revision"))
    interleave(lock_one_by_one, actions[action])
    assert [match.revision - revisions[match.pk] for match in Match.objects.all()] == [1, 1]
