"""The machine's clock is set. tests/faults/test_system_clock.py does it to a running site."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from config.server import clock_steps
from config.server.monitoring import diagnosis
from games.chat.models import Line
from games.matches.models import Clock, Heartbeats, SlowClock, Visit
from games.matches.play import moves, presence
from games.matches.play.changes import locked, save_and_publish
from games.matches.play.decide import Attempt
from games.matches.play.timeouts import sweep
from games.matches.timing import deadlines, downtime, system_clock
from games.web.matchmaking.models import Ticket
from tests.tables import fresh, let_time_pass, play_site_turn, play_turn, start_match
from tests.tournaments import building
from tests.tournaments.engine.league.sides import HOME_WIN, Meeting
from tournaments.engine.advance import advance
from tournaments.engine.league import playing, reports

pytestmark = pytest.mark.django_db(transaction=True)
either_way = pytest.mark.parametrize("seconds", [-600, -1.5, 1.5, 600])


@pytest.fixture
def step(tick, monkeypatch):
    booted = [0.0]
    monkeypatch.setattr(system_clock, "_booted_at", lambda: sum(booted))
    monkeypatch.setattr(system_clock, "_settled", 0.0)

    def step(seconds):
        booted.append(seconds)
        tick(seconds)

    return step


@pytest.fixture
def match(step, users):
    match = start_match(users[:2], clock=Clock(turn=30, reserve=0))
    let_time_pass(0)
    return match


def seconds_left(match):
    return (fresh(match).due_at - timezone.now()).total_seconds()


@either_way
def test_a_player_with_a_second_left_has_just_that(step, match, seconds):
    let_time_pass(29)
    step(seconds)
    sweep()
    assert seconds_left(match) == 1
    assert diagnosis.Doctor().diagnose().down == []


@either_way
def test_a_second_process_does_not_follow_the_step_again(step, tick, match, seconds):
    step(seconds)
    downtime.beat("web")
    system_clock._settled = 0.0
    tick(0.25)
    downtime.beat("worker")
    assert seconds_left(match) == 29.75
    assert not system_clock.pending_step()


@either_way
def test_a_turn_that_begins_just_after_a_step_is_whole(step, match, seconds):
    step(seconds)
    move = moves.choose_move(match)
    assert moves.make_together([Attempt(match.id, match.version, move, match.seat_to_move.user_id)])
    assert match.moves.exists()
    downtime.beat("web")
    assert seconds_left(match) == 30


@either_way
def test_so_is_one_after_a_bots_move(step, users, seconds):
    match = start_match(users[:1], bots=["casual"], clock=Clock(turn=30, reserve=0))
    if not match.seat_to_move.bot:
        play_turn(match)
    let_time_pass(0)
    step(seconds)
    play_site_turn(match_id=match.id, version=fresh(match).version)
    downtime.beat("web")
    assert seconds_left(match) == 30


@pytest.mark.parametrize(
    "start", [partial(downtime.credit_outage, certain=True), partial(downtime.beat, "worker", first=True)]
)
def test_a_clock_that_went_back_while_the_site_was_off(tick, match, start):
    tick(-600)
    start()
    assert seconds_left(match) == 30


def test_another_machines_fast_clock_is_no_step(match):
    Heartbeats.objects.update(web=timezone.now() + timedelta(seconds=5))
    sweep()
    assert seconds_left(match) == 30


def test_a_step_during_an_outage(step, tick, match):
    tick(60)
    step(-600)
    downtime.beat("web")
    assert seconds_left(match) == 30


def test_heartbeats_from_the_future_are_not_health(match):
    Heartbeats.objects.update(sweep=timezone.now() + timedelta(minutes=10))
    assert diagnosis.Doctor().diagnose().down == ["sweep"]


@either_way
def test_visits_the_queue_and_chat_limits_keep_their_ages(step, match, users, seconds):
    presence.arrive(match_id=match.id, user_id=users[0].pk, channel="one")
    now = timezone.now()
    Visit.objects.update(seen_at=now)
    Ticket.objects.create(user=users[2], ladder="escoba", joined_at=now, seen_at=now)
    Line.objects.create(room=match.id, author=users[0], spectator=False, text="Hola", said_at=now)
    step(seconds)
    clock_steps.follow()
    ticket = Ticket.objects.get()
    moments = {Visit.objects.get().seen_at, ticket.joined_at, ticket.seen_at, Line.objects.get().said_at}
    assert moments == {timezone.now()}


@pytest.mark.parametrize("seconds", [-600, 600])
def test_a_tournaments_break_keeps_its_length(step, tick, seconds):
    tournament = building.make_tournament(online=True, started=True, break_seconds=90)
    building.decide_round(tournament)
    let_time_pass(0)
    step(seconds)
    clock_steps.follow()
    assert building.fresh(tournament).due_at == timezone.now()
    for wait, rounds in [(89, 1), (1, 2)]:
        tick(wait)
        advance(tournament.pk)
        assert tournament.rounds.count() == rounds


@either_way
def test_any_change_just_after_a_step_sets_a_whole_turn(step, match, seconds):
    step(seconds)
    with locked(match.id) as match:
        deadlines.start_turn(match, timezone.now())
        save_and_publish(match)
    downtime.beat("web")
    assert seconds_left(match) == 30


def test_a_step_back_in_mid_sweep_times_nobody_out(step, match, monkeypatch):
    def then_a_step(read=downtime.heartbeats):
        beats = read()
        step(-600)
        downtime.beat("web")
        return beats

    monkeypatch.setattr(downtime, "heartbeats", then_a_step)
    sweep()
    assert not match.moves.exists()


@pytest.mark.parametrize("days", [-400, 400])
def test_a_slow_turn_ends_when_it_would_have(step, users, days):
    match = start_match(users[:2], clock=SlowClock(1))
    let_time_pass(86_399)
    step(days * 86_400)
    for _ in range(3):
        sweep()
    assert (seconds_left(match), match.moves.count()) == (1, 0)
    assert not Heartbeats.objects.get().stepped_back
    let_time_pass(1)
    sweep()
    assert match.moves.count() == 1


@pytest.mark.parametrize("seconds", [-600, 600])
def test_a_leagues_offer_and_its_time_to_object_keep_their_lengths(step, users, seconds):
    reported, offered = Meeting(), Meeting(users[:2])
    reports.report(**reported.home, outcome=HOME_WIN)
    playing.offer(**offered.home, pace="live")
    reported.wait()
    step(seconds)
    clock_steps.follow()
    assert building.fresh(reported.league).due_at == timezone.now()
    assert reported.look() == timedelta(hours=48)
    assert offered.state.offer.until - timezone.now() == playing.LIVE_OFFER_LASTS
