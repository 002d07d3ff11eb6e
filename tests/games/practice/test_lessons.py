import json
import re

import pytest

from games.practice.lessons.views import played_out
from games.rules.catalog import GAMES
from games.rules.lesson import LEARNER, lesson_of
from tests.third_game.game import GAME as ALTA


def steps_of(game):
    return list(played_out(GAMES[game], lesson_of(game)))


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_is_a_legal_hand_with_a_whole_deck_that_the_learner_wins(game):
    lesson, steps = lesson_of(game), steps_of(game)
    assert len(set(lesson.deck)) == len(lesson.deck) == 40
    for step in steps:
        movers = [state["view"]["turn"] for state in [step["start"], *step["states"]][:-1]]
        own_moves = [0] if step["move"] else []
        assert [index for index, seat in enumerate(movers) if seat == LEARNER] == own_moves
        assert bool(step["task"]) == bool(step["move"])
    assert steps[-1]["start"]["result"]["places"][LEARNER] == 1


def test_escobas_score_is_the_one_that_its_words_tell_of():
    sheet = steps_of("escoba")[-1]["start"]["view"]["last_hand"]
    assert (sheet["points"], sheet["escobas"], sheet["leftovers"]["side"]) == ([4, 1], [1, 0], LEARNER)
    assert sheet["categories"][-1]["cards"][LEARNER] == ["7o", "7c", "7e", "7b"]


def test_mentirosos_calls_go_as_its_words_tell():
    events = [
        event for step in steps_of("mentiroso") for state in step["states"] for event in state["events"]
    ]
    calls = [(event["seat"], event["truthful"], event["taker"]) for event in events if "truthful" in event]
    assert calls == [(0, True, 1), (2, False, 2), (1, False, 1), (0, False, 0), (1, True, 2), (0, True, None)]


def test_a_visitor_finds_each_lesson_and_taking_it_stores_nothing(db, client):
    for game in GAMES:
        address = f"/practice/learn/{game}/"
        assert address in client.get("/").text
        assert address in client.get(f"/rules/{game}/").text
        page = client.get(address)
        assert f'action="/play/{game}/bots/"' in page.text
        assert json.loads(re.search(r'id="steps"[^>]*>(.*?)</script>', page.text)[1]) == steps_of(game)
    assert "sessionid" not in client.cookies


def test_a_game_may_do_without_a_lesson(db, client, monkeypatch):
    monkeypatch.setitem(GAMES, ALTA.name, ALTA)
    assert client.get("/practice/learn/alta/").status_code == 404
    assert client.get("/practice/learn/chess/").status_code == 404
    assert "/practice/learn/" not in client.get("/rules/alta/").text
