"""Outages, and a sweep that meets a backlog or a failure."""

from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games.matches.models import Clock, Heartbeats, Move
from games.matches.play import timeouts
from games.matches.play.timeouts import sweep
from games.matches.timing import downtime
from tests.tables import expert_to_move, fresh, let_time_pass, start_match


@pytest.fixture
def match(users):
    return start_match(users[:2], clock=Clock(turn=30, reserve=0))


def test_someone_with_a_second_left_has_time_to_connect_again(tick, match):
    let_time_pass(29)
    let_time_pass(60, site_up=False)
    downtime.beat("web")
    let_time_pass(9)
    sweep()
    assert not match.moves.exists()
    let_time_pass(2)
    sweep()
    assert match.moves.get().auto


def test_nobody_needs_that_time_if_only_the_sweep_was_down(tick, match):
    let_time_pass(29)
    let_time_pass(60, site_up=False)
    Heartbeats.objects.update(web=timezone.now())
    sweep()
    assert fresh(match).due_at == timezone.now() + timedelta(seconds=1)


def test_nor_does_a_bot(tick, users):
    match = expert_to_move(users[0])
    let_time_pass(60, site_up=False)
    downtime.beat("web")
    assert fresh(match).due_at == match.due_at


def test_an_outage_that_goes_on_is_credited_in_a_few_instalments_that_add_up(tick, match):
    let_time_pass(0)
    for _ in range(42):
        tick(0.25)
        downtime.beat("web")
    sweep()
    assert fresh(match).due_at - match.due_at == timedelta(seconds=10.5)
    assert fresh(match).revision - match.revision == 5


def test_a_long_backlog_does_not_pass_for_an_outage(tick, users, match, monkeypatch):
    def slowly(*arguments, make_locked=timeouts.make_locked):
        tick(1.5)
        downtime.beat("web")
        return make_locked(*arguments)

    start_match(users[2:], clock=Clock(turn=30, reserve=0))
    let_time_pass(31)
    credited_until = downtime.heartbeats().credited_until
    monkeypatch.setattr(timeouts, "make_locked", slowly)
    sweep()
    assert Move.objects.count() == 2
    assert downtime.heartbeats().credited_until == credited_until


def test_a_database_failure_costs_a_match_one_sweep(match):
    def fail_to_store(execute, statement, *rest):
        if f"INSERT INTO {Move._meta.db_table}" in statement:
            raise OperationalError("deadlock detected")
        return execute(statement, *rest)

    let_time_pass(31)
    with connection.execute_wrapper(fail_to_store):
        sweep()
    assert not match.moves.exists()
    sweep()
    assert match.moves.exists()
