from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from common.process_pool import ThoughtFailed
from config.celery import app
from games.bots.review import judge_piece, write_review
from games.matches.models import Match
from games.matches.play import leaving
from games.matches.timing.idle import MAX_TABLES_WHILE_IDLE
from games.web.replay import reviewing, tasks, unasked
from games.web.replay.models import Review
from tests.tables import fresh, play_turn, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def finish(make_user):
    def finish(game="mentiroso", moves=2, **columns):
        users = [make_user(), make_user()]
        match = start_match(users, game)
        for _ in range(moves):
            match = play_turn(match)
        leaving.resign(match_id=match.pk, user_id=users[0].pk)
        Match.objects.filter(pk=match.pk).update(**{"ranked": True} | columns)
        return fresh(match)

    return finish


def written():
    unasked.review_while_idle(seconds=60)
    return set(Review.objects.filter(result__isnull=False).values_list("pk", flat=True))


def test_only_recent_ranked_matches_with_moves_are_reviewed_unasked(finish):
    ranked = finish()
    finish(ranked=False)
    finish(moves=0)
    finish(created_at=timezone.now() - unasked.MAX_AGE - timedelta(days=1))
    assert written() == {ranked.pk}
    assert Review.objects.count() == 1


def test_they_wait_for_the_tables_to_empty(finish, make_user):
    match = finish()
    tables = [start_match([make_user(), make_user()]) for _ in range(MAX_TABLES_WHILE_IDLE + 1)]
    assert written() == set()
    leaving.resign(match_id=tables[0].pk, user_id=tables[0].seated[0].user_id)
    assert written() == {match.pk}


def test_they_wait_for_a_review_that_was_asked_for(finish):
    match, asked = finish(), finish(ranked=False)
    reviewing.begin(asked)
    assert written() == set()
    reviewing.review_piece(asked.pk, 0)
    assert written() == {match.pk, asked.pk}


def test_whoever_asks_takes_over_where_the_idle_site_stopped(client, finish, monkeypatch):
    match = finish("escoba", moves=9)
    address = reverse("replay:review", args=[match.pk])
    monkeypatch.setattr(reviewing, "is_idle", iter([True, False]).__next__)
    assert written() == set()
    assert client.get(address).json() == {"status": "none"}
    assert client.post(address).json() == {"status": "working", "done": 8, "total": 9}
    reviewing.review_piece(match.pk, 8)
    moves = [remark["move"] for remark in client.get(address).json()["review"]["remarks"]]
    assert moves == sorted({1, 9, *moves})


def test_a_match_that_cannot_be_reviewed_holds_up_no_other(finish):
    sound, damaged = finish(), finish()
    damaged.moves.update(move={"type": "challenge"})
    for _ in range(reviewing.MAX_TRIES):
        with pytest.raises(ThoughtFailed):
            written()
    assert written() == {sound.pk}


def test_a_review_from_before_digests_gets_one_and_stays_as_it_was(finish):
    match = finish(ranked=False)
    played = reviewing.played_match(match)
    result = write_review(played, judge_piece(played, 0)[0])
    Review.objects.create(match=match, total=2, done=2, result=result)
    written()
    review = Review.objects.get()
    assert review.result == result
    assert sum(seat["decisions"] for seat in review.digest) == 2


def test_the_beat_sends_its_tick_to_the_reviews_queue():
    name = tasks.review_unasked.name
    assert app.conf.beat_schedule[name]["schedule"] <= 60
    assert app.conf.task_routes[name] == {"queue": "reviews"}
