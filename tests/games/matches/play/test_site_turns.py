"""The order, the effort and the cost of the moves that a worker makes."""

import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from common.process_pool import think
from games.matches.models import Match, Seat
from games.matches.play import bots, site_turns
from games.matches.play.site_turns import SiteTurns, make_unless_overtaken
from tests.tables import expert_to_move, fresh, let_time_pass, play_turn


@pytest.fixture
def clock(monkeypatch, settings):
    settings.BOT_DELAY = 1
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(site_turns, "time", clock)
    return clock


@pytest.fixture
def thoughts(monkeypatch):
    """The match and effort of each, in order."""
    made, choose_move = [], site_turns.choose_move

    def noting(match, *, effort):
        made.append((match.pk, effort))
        return choose_move(match, effort=effort)

    monkeypatch.setattr(site_turns, "choose_move", noting)
    return made


def holding(*matches):
    turns = SiteTurns()
    for match in matches:
        turns.take(match.pk, match.version)
    turns.read_new()
    return turns


def test_a_bot_thinks_once_during_its_pause_and_moves_at_its_end(users, clock, thoughts):
    turns = holding(match := expert_to_move(users[0]))
    turns.think_next()
    turns.take(match.pk, match.version)
    turns.read_new()
    turns.make_due(make_unless_overtaken)
    assert (thoughts, turns.waiting_to_think, fresh(match).version) == ([(match.pk, 1)], 0, match.version)
    clock.now += 1
    turns.make_due(make_unless_overtaken)
    assert fresh(match).version == match.version + 1


def test_casual_bots_share_one_read_and_one_commit(users, clock, django_assert_num_queries):
    matches = [expert_to_move(user) for user in users]
    Seat.objects.exclude(bot="").update(bot="casual")
    let_time_pass(1)
    with django_assert_num_queries(1):
        turns = holding(*matches)
    turns.make_due(alone=pytest.fail)
    assert [fresh(match).version for match in matches] == [match.version + 1 for match in matches]


def test_ranked_turns_go_first_and_in_full_while_casual_ones_think_less(users, clock, thoughts):
    first, second, third, ranked = matches = [expert_to_move(user) for user in users[:4]]
    Match.objects.filter(pk=ranked.pk).update(ranked=True)
    turns = holding(*matches)
    for seconds in (0.625, 0, 0.1875, 5):
        clock.now += seconds
        turns.think_next()
    assert thoughts == [(ranked.pk, 1), (first.pk, 0.5), (second.pk, 0.25), (third.pk, 0)]


def test_a_shared_deals_bot_cannot_be_hurried_so_it_waits_for_the_others(users, clock, thoughts):
    shared, casual = (expert_to_move(user) for user in users[:2])
    Match.objects.filter(pk=shared.pk).update(shared_deal=True)
    turns = holding(shared)
    clock.now += 5
    turns.take(casual.pk, casual.version)
    turns.read_new()
    turns.think_next()
    turns.think_next()
    assert [match_id for match_id, _effort in thoughts] == [casual.pk, shared.pk]


def test_a_turn_that_failed_can_be_taken_again(users, clock, monkeypatch):
    turns = holding(match := expert_to_move(users[0]))
    with monkeypatch.context() as broken:
        broken.setattr(site_turns, "choose_move", None)
        with pytest.raises(TypeError):
            turns.think_next()
    turns.take(match.pk, match.version)
    turns.read_new()
    assert turns.waiting_to_think == 1


@contextmanager
def occupied(tmp_path, *ways_to_think):
    """Each is called with a thought that lasts until the end."""
    with ThreadPoolExecutor(len(ways_to_think)) as threads, ExitStack() as gates:
        for number, way in enumerate(ways_to_think):
            os.mkfifo(gate := tmp_path / str(number))
            threads.submit(way, type(gate).read_text, gate, seconds=60)
            gates.enter_context(gate.open("w"))
        yield


def test_draws_and_hints_take_no_process_from_a_bot(users, tmp_path, caplog):
    match = expert_to_move(users[0])
    with occupied(tmp_path, think, think, bots.for_hints.think):
        assert play_turn(match).version == match.version + 1
    assert "gave no move" not in caplog.text


def test_bots_take_no_process_from_a_draw_or_a_hint(users, tmp_path):
    match = play_turn(expert_to_move(users[0]))
    with occupied(tmp_path, *[bots.for_turns.think] * bots.THINKERS):
        assert think(abs, -15, seconds=10) == 15
        assert bots.hint(match_id=match.pk, user_id=users[0].pk)["version"] == match.version
