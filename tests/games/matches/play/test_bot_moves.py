"""A bot's turn when the bot is slow, broken or wrong."""

import operator
import time
from functools import partial
from random import Random

import pytest
from django.db import OperationalError

from common.process_pool import think
from games.bots.levels import bot_for
from games.matches.play import bots
from games.matches.play.timeouts import sweep
from tests.tables import expert_to_move, fresh, let_time_pass, play_site_turn, play_turn


@pytest.fixture
def match(users):
    return expert_to_move(users[0])


def test_a_slow_turn_is_thought_once_however_often_the_sweep_asks(match, monkeypatch):
    thoughts = []

    def think_slowly(*call, **limits):
        thoughts.append(call)
        if len(thoughts) == 1:
            let_time_pass(6)
            sweep()
            play_site_turn(match_id=match.id, version=match.version)
        return think(*call, **limits)

    monkeypatch.setattr(bots.for_turns, "think", think_slowly)
    assert play_turn(match).version == match.version + 1
    assert len(thoughts) == 1


@pytest.mark.parametrize("fault", ["raises", "nonsense", "illegal", "too slow"])
def test_the_automatic_player_moves_for_a_bot_that_fails(match, monkeypatch, caplog, fault):
    if fault == "raises":
        monkeypatch.setattr(bots, "bot_for", lambda *_, effort: operator.neg)
    elif fault == "too slow":
        too_slow = partial(think, time.sleep, 600, seconds=0.01)
        monkeypatch.setattr(bots.for_turns, "think", lambda *call, **limits: too_slow())
    else:
        move = bot_for("escoba", "random")(match.position.view(1), [], Random(1))
        wrong = {**move, "card": match.position.view(0)["hand"][0]} if fault == "illegal" else None
        monkeypatch.setattr(bots.for_turns, "think", lambda *call, **limits: wrong)
    assert play_turn(match).version == match.version + 1
    assert "The expert bot gave no move" in caplog.text


def test_a_turn_that_lost_the_database_is_left_to_the_bot_for_its_repeat(match, monkeypatch):
    def fail(match):
        raise OperationalError

    with monkeypatch.context() as broken:
        broken.setattr(bots.log, "of_hand", fail)
        with pytest.raises(OperationalError):
            play_turn(match)
    assert play_turn(fresh(match)).version == match.version + 1
