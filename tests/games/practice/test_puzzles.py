import json
import re
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils import timezone

from accounts import personal_data
from accounts.models import User
from games.matches.models import Heartbeats
from games.matches.timing.idle import MAX_TABLES_WHILE_IDLE, is_idle
from games.practice import playing
from games.practice.models import Answer, Mistake, Puzzle, Solver
from games.practice.puzzles import answering, choosing, stock
from games.web.replay.models import Review
from tests.access.world import cards_in
from tests.games.practice.puzzle_building import make_mistake, make_puzzle, position_of
from tests.tables import start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana(make_user, client):
    client.force_login(user := make_user("ana"))
    return user


@pytest.fixture
def mistake(ana, make_user):
    return make_mistake(ana, make_user())


def answer(client, question, move):
    return client.post(f"{question.get_absolute_url()}answer/", {"move": json.dumps(move)})


def next_url(client, query=""):
    return client.get(f"/practice/puzzles/escoba/{query}")["Location"]


@pytest.mark.parametrize("game", ["escoba", "mentiroso"])
def test_each_best_move_is_right_and_the_tempting_one_is_not(client, ana, game):
    puzzle = make_puzzle(game)
    for move in puzzle.best[:3]:
        assert answer(client, puzzle, move).json()["right"]
    told = answer(client, puzzle, puzzle.tempting).json()
    assert not told["right"]
    assert told["theme"]
    assert told["explanation"].endswith(".")
    assert [(line["move"], line["own"]) for line in told["lines"]] == [
        (puzzle.best[0], False),
        (puzzle.tempting, True),
    ]
    assert all(line["states"][0]["version"] == len(puzzle.moves) + 1 for line in told["lines"])


def test_any_wrong_move_is_the_one_that_is_explained(client):
    puzzle = make_puzzle()
    legal = position_of(puzzle.so_far, puzzle.seat).view["legal"]
    wrong = next(move for move in legal if move not in [*puzzle.best, puzzle.tempting])
    told = answer(client, puzzle, wrong).json()
    assert (told["right"], told["lines"][1]["move"]) == (False, wrong)


def test_the_page_has_neither_the_answer_nor_a_card_that_the_seat_has_not_seen(client):
    puzzle = make_puzzle("mentiroso")
    page = client.get(puzzle.get_absolute_url()).text
    posed = json.loads(re.search(r'id="posed"[^>]*>(.*?)</script>', page)[1])
    seat = position_of(puzzle.so_far, puzzle.seat)
    assert set(posed) == {"state", "clues"}
    assert cards_in(posed["state"]) == cards_in([seat.view, seat.log])
    assert puzzle.seed not in page


def test_only_the_first_answer_moves_the_ratings(client, ana):
    puzzle = make_puzzle(mu=1500)
    first = answer(client, puzzle, puzzle.tempting).json()
    solver, puzzle = ana.solvers.get(), Puzzle.objects.get()
    assert solver.mu < 1500 < puzzle.mu
    assert (
        first["outcome"] == f"Your rating: {solver.skill.shown} (\N{MINUS SIGN}{1500 - solver.skill.shown})"
    )

    assert answer(client, puzzle, puzzle.best[0]).json()["outcome"] == "Only your first answer counts."
    assert (ana.solvers.get().skill, Puzzle.objects.get().skill) == (solver.skill, puzzle.skill)
    assert (solver.tried, solver.solved) == (1, 0)


def test_a_visitor_gets_a_rating_as_a_guest_and_moves_no_puzzles(client):
    puzzle = make_puzzle(mu=1500)
    assert next_url(client) == puzzle.get_absolute_url()
    assert not User.objects.exists()
    answer(client, puzzle, puzzle.best[0])
    assert Solver.objects.get(user__is_guest=True).mu > 1500 == Puzzle.objects.get().mu


@pytest.mark.parametrize("move", [None, {"type": "play"}, {"type": "play", "card": "1o", "capture": ["1o"]}])
def test_a_move_that_cannot_be_made_is_no_answer(client, ana, move):
    refused = answer(client, make_puzzle(), move)
    assert 400 <= refused.status_code < 500
    assert refused.json()["message"]
    assert not Answer.objects.exists()


def test_an_answer_whose_verdict_is_refused_does_not_count(client, ana, settings):
    settings.PEOPLE_PER_ADDRESS = 1
    for _ in range(playing.THOUGHTS.limit):
        playing.THOUGHTS.spend("127.0.0.1")
    puzzle = make_puzzle()
    assert answer(client, puzzle, puzzle.tempting).status_code == 429
    assert not Answer.objects.exists()


def test_the_next_puzzle_fits_and_none_comes_twice(client, ana):
    for mu in range(600, 2600, 50):
        make_puzzle(mu=mu)
    start = choosing.fitting_puzzle(ana.pk, "escoba").mu
    assert 1250 <= start <= 1500
    asked = []
    while puzzle := choosing.fitting_puzzle(ana.pk, "escoba"):
        asked.append(puzzle.mu)
        answering.answer_puzzle(ana, puzzle.pk, puzzle.best[0], right=puzzle.mu < 2000)
        if len(asked) == 15:
            assert 1800 < ana.solvers.get().mu < 2300
    assert sorted(asked) == list(range(600, 2600, 50))
    assert "tried every puzzle" in client.get("/practice/puzzles/escoba/", follow=True).text


def test_a_mistake_takes_turns_with_puzzles_and_only_for_its_player(client, mistake):
    puzzle = make_puzzle()
    assert next_url(client) == mistake.get_absolute_url()
    assert next_url(client, "?after=mistake") == next_url(Client()) == puzzle.get_absolute_url()
    assert "1 is waiting" in client.get("/practice/").text


def test_a_mistake_comes_back_further_apart_until_it_is_learnt(client, mistake):
    def outcome(move):
        Mistake.objects.update(due_at=timezone.now())
        return answer(client, mistake, mistake.remark[move]).json()["outcome"]

    assert outcome("better") == "It comes back in 1 day."
    answer(client, mistake, mistake.remark["better"])  # before it is due
    assert Mistake.objects.get().streak == 1
    assert not choosing.due_mistakes(mistake.user_id)
    assert outcome("better") == "It comes back in 3 days."
    assert outcome("played") == "It will come back soon."
    assert [re.sub(r"\D", "", outcome("better")) for _ in range(5)] == ["1", "3", "7", "21", ""]
    assert Mistake.objects.get().due_at is None
    assert not Solver.objects.exists()


def test_practice_is_exported_and_deleted(client, ana, mistake):
    puzzle = make_puzzle()
    answer(client, puzzle, puzzle.best[0])
    read = ZipFile(BytesIO(personal_data.export(ana))).read
    assert json.loads(read("puzzle_answers.json"))[0]["move"] == puzzle.best[0]
    assert json.loads(read("puzzle_ratings.json"))[0]["solved"] == 1
    assert json.loads(read("mistakes.json"))[0]["match"] == mistake.match_id

    personal_data.delete_account(ana)
    assert answering.answer_puzzle(ana, puzzle.pk, puzzle.best[0], right=True) is None
    assert not any(model.objects.exists() for model in (Answer, Solver, Mistake))


def test_the_site_is_idle_with_few_tables_and_no_crowd(make_user):
    for _ in range(MAX_TABLES_WHILE_IDLE):
        start_match([make_user(), make_user()])
    assert is_idle()
    Heartbeats.objects.update_or_create(
        pk=1, defaults={"crowded_until": timezone.now() + timedelta(seconds=9)}
    )
    assert not is_idle()
    Heartbeats.objects.update(crowded_until=None)
    start_match([make_user(), make_user()])
    assert not is_idle()


def test_the_first_puzzles_are_found_at_once_and_the_rest_when_there_is_time(settings, monkeypatch, mistake):
    def stocked(rounds):
        for _ in range(rounds):
            if Puzzle.objects.count() < 2 * settings.PUZZLES:
                stock.top_up()
        return [Puzzle.objects.filter(game=game).count() for game in ("escoba", "mentiroso")]

    monkeypatch.setattr(stock, "FIRST_FEW", 1)
    settings.PUZZLES = 1
    Review.objects.create(match=mistake.match, total=1, due_at=timezone.now())
    assert stocked(20) == [1, 1]
    settings.PUZZLES = 2
    assert stocked(20) == [1, 1]
    Review.objects.all().delete()
    Heartbeats.objects.update_or_create(
        pk=1, defaults={"crowded_until": timezone.now() + timedelta(minutes=1)}
    )
    assert stocked(20) == [1, 1]
    Heartbeats.objects.update(crowded_until=None)
    assert stocked(50) == [2, 2]
    for _ in range(3):
        stock.top_up()
    assert Puzzle.objects.count() == 4
