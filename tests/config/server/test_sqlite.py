"""The order in which a process's threads get SQLite's write lock."""

import threading
from contextlib import nullcontext, suppress

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from accounts.models import User
from common.write_turns import urgent
from games.matches.play import moves
from games.matches.play.decide import Attempt
from tests.half_written.moves import next_move
from tests.running_site import DATABASE_URL, wait_until
from tests.tables import let_time_pass, start_match

pytestmark = [
    pytest.mark.skipif(bool(DATABASE_URL), reason="PostgreSQL has many writers"),
    pytest.mark.django_db(transaction=True),
]


def sign_up(name):
    with urgent() if name.startswith("urgent") else nullcontext():
        User.objects.create(username=name)


def start(work, *arguments):
    def run():
        try:
            work(*arguments)
        finally:
            connection.close()

    thread = threading.Thread(target=run)
    thread.start()
    return thread


def queue_up(*jobs):
    """Each asks in this order while another has the lock, and then all are let go."""
    threads = []
    with transaction.atomic():
        for job in jobs:
            threads.append(start(*job))
            wait_until(lambda: connection.connection.turns.waiting == len(threads))
    for thread in threads:
        thread.join()


def signed_up():
    return list(User.objects.order_by("pk").values_list("username", flat=True))


def test_writers_go_in_order_of_arrival_and_urgent_ones_first_but_not_for_ever():
    hurried = [f"urgent{number}" for number in range(5)]
    queue_up(*((sign_up, name) for name in ["ana", "bea", "carla", *hurried]))
    assert signed_up() == [*hurried[:4], "ana", hurried[4], "bea", "carla"]


@pytest.mark.parametrize("make", [moves.make_alone, lambda attempt: moves.make_together([attempt])])
def test_a_move_passes_the_queue(make_user, make):
    def look():
        with transaction.atomic():
            seen.append(match.moves.count())

    match, seen = start_match([make_user("ana"), make_user("bea")]), []
    let_time_pass(0)
    queue_up([look], [make, Attempt(**next_move(match).keywords)])
    assert seen == [1]


def test_a_writer_that_waits_too_long_gets_an_error_and_leaves_the_queue():
    def be_impatient():
        connection.ensure_connection()
        connection.connection.seconds_to_wait = 0.01
        with suppress(OperationalError):
            sign_up("ana")

    with transaction.atomic():
        start(be_impatient).join()
    start(sign_up, "bea").join()
    assert signed_up() == ["bea"]


def fail_alone():
    with pytest.raises(IntegrityError):
        sign_up("ana")


def roll_back():
    with transaction.atomic():
        transaction.set_rollback(True)


def close_midway():
    with transaction.atomic():
        connection.close()


@pytest.mark.parametrize("mishap", [fail_alone, roll_back, close_midway])
def test_a_write_that_goes_wrong_ends_its_turn(mishap):
    sign_up("ana")
    mishap()
    start(sign_up, "bea").join()
    assert signed_up() == ["ana", "bea"]
