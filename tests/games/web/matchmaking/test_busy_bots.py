"""The queue seats no house bot that the site can't serve in full."""

from types import SimpleNamespace

import pytest
from django.utils import timezone

from games.matches.models import Match
from games.matches.play import bot_capacity, bots, site_turns
from games.ratings.models import Rating
from games.web.matchmaking import tables, tasks
from games.web.matchmaking.models import Ticket
from tests.tables import expert_to_move, fresh, let_time_pass, play_turn

EXPERT, CASUAL = 1900, 1500


@pytest.fixture
def accept_bots(db, make_user):
    def accept(rating):
        Rating.objects.create(user=(user := make_user()), ladder="escoba-2", mu=rating, sigma=50)
        ticket = Ticket.objects.create(user=user, ladder="escoba-2", took_bots_at=timezone.now())
        tasks.seat_everyone()
        return ticket

    return accept


def is_seated(ticket):
    return not Ticket.objects.filter(pk=ticket.pk).exists()


def test_a_worker_full_of_ranked_thought_takes_only_instant_bots(make_user, accept_bots, monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)

    def think_slowly(bot, *args, seconds):
        clock.now += bot_capacity.BURST_SECONDS + 1
        return bot(*args)

    monkeypatch.setattr(site_turns, "time", clock)
    monkeypatch.setattr(bots.for_turns, "think", think_slowly)
    play_turn(expert_to_move(make_user()))
    assert is_seated(accept_bots(EXPERT)), "casual thought gives way, so it fills nothing"

    Match.objects.filter(pk=(match := expert_to_move(make_user())).pk).update(ranked=True)
    play_turn(fresh(match))
    casual, expert = accept_bots(CASUAL), accept_bots(EXPERT)
    assert (is_seated(casual), is_seated(expert)) == (True, False)
    assert (tables.bots_are_busy(casual), tables.bots_are_busy(expert)) == (False, True)


@pytest.mark.parametrize(("share", "has_room"), [(0.45, True), (0.55, False)])
def test_ranked_thought_may_take_half_of_a_worker(db, monkeypatch, share, has_room):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(bot_capacity, "time", clock)
    load = bot_capacity.RankedLoad()
    for _ in range(1000):
        clock.now += 0.1
        load.add(0.1 * share * bots.THINKERS)
    assert bot_capacity.can_serve_ranked("escoba", "expert") == has_room


def test_a_rush_is_seated_only_as_fast_as_its_load_can_show(accept_bots, monkeypatch):
    monkeypatch.setattr(bot_capacity, "MAX_NEW_SEATS", 2)
    *seated, last = [accept_bots(EXPERT) for _ in range(3)]
    assert ([*map(is_seated, seated)], is_seated(last)) == ([True, True], False)
    Match.objects.update(status=Match.Status.PLAYING, started_at=timezone.now() - bot_capacity.SETTLING)
    tasks.seat_everyone()
    assert is_seated(last)


def test_while_bots_are_behind_none_is_seated_and_people_still_meet(make_user, accept_bots):
    late = expert_to_move(make_user())
    let_time_pass(10)
    assert not is_seated(first := accept_bots(CASUAL))
    assert is_seated(accept_bots(CASUAL))
    assert is_seated(first)
    waiting = accept_bots(CASUAL)
    play_turn(fresh(late))
    tasks.seat_everyone()
    assert is_seated(waiting)
