from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from common.process_pool import ThoughtFailed
from games.matches.models import Match
from games.matches.play import leaving
from games.web.replay import reviewing
from games.web.replay.models import Review
from tests.mistakes import review
from tests.tables import fresh, play_turn, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def finish(make_user):
    users = [make_user(), make_user()]

    def finish(game="escoba", moves=1):
        match = start_match(users, game)
        for _ in range(moves):
            match = play_turn(match)
        leaving.resign(match_id=match.pk, user_id=users[0].pk)
        return fresh(match)

    return finish


def address(match):
    return reverse("replay:review", args=[match.pk])


def test_a_review_is_written_a_piece_at_a_time_and_once(client, finish):
    match = finish(moves=9)
    assert client.get(address(match)).json() == {"status": "none"}
    assert client.post(address(match)).json() == {"status": "working", "done": 0, "total": 9}

    reviewing.review_piece(match.pk, 0)
    reviewing.review_piece(match.pk, 0)  # a task that was delivered twice
    assert client.post(address(match)).json() == {"status": "working", "done": 8, "total": 9}
    reviewing.review_piece(match.pk, 8)

    answer = client.get(address(match)).json()
    written = answer["review"]
    moves = [remark["move"] for remark in written["remarks"]]
    assert (answer["status"], written["format"]) == ("done", 1)
    assert moves == sorted({1, 9, *moves})
    assert sum(seat["decisions"] for seat in written["seats"]) == len(moves)
    assert Client().post(address(match), headers={"Accept-Language": "es"}).json() == answer
    assert Review.objects.get().due_at is None


def test_a_job_that_keeps_failing_stops_until_it_is_asked_for_again(client, finish):
    match = finish("mentiroso", moves=2)
    client.post(address(match))
    Match.objects.filter(pk=match.pk).update(seed="00" * 32)
    match.moves.update(move={"type": "challenge"})
    for _ in range(reviewing.MAX_TRIES):
        with pytest.raises(ThoughtFailed):
            reviewing.review_piece(match.pk, 0)
    reviewing.review_piece(match.pk, 0)
    assert client.get(address(match)).json()["status"] == "failed"
    assert client.post(address(match)).json()["status"] == "working"
    assert Review.objects.get().tries == 0


def test_a_review_that_an_upgrade_finds_half_written_starts_again(finish):
    half, whole = finish("mentiroso", moves=3), finish()
    Review.objects.create(match=half, total=3, done=2, remarks=[{"move": 2, "seat": 0, "verdict": "fair"}])
    Review.objects.create(match=whole, total=1, done=1, result={"format": 1})
    import_module("games.web.replay.migrations.0003_restart_half_written").restart(apps, None)
    assert [remark["move"] for remark in review(half).result["remarks"]] == [1, 2, 3]
    assert Review.objects.get(match=whole).done == 1


def test_only_lost_jobs_are_queued_again(client, finish):
    lost, running = finish(), finish()
    for match in (lost, running):
        client.post(address(match))
    Review.objects.filter(match=lost).update(due_at=timezone.now() - timedelta(seconds=1))
    due = Review.objects.get(match=running).due_at
    reviewing.resume_lost()
    assert Review.objects.get(match=lost).due_at > due
    assert Review.objects.get(match=running).due_at == due


def test_only_finished_matches_are_reviewed(client, make_user, finish):
    live = play_turn(start_match([make_user(), make_user()]))
    called_off = finish()
    Match.objects.filter(pk=called_off.pk).update(status=Match.Status.ABORTED)
    for match in (live, called_off, finish(moves=0)):
        for answer in (client.get(address(match)), client.post(address(match))):
            assert (answer.status_code, answer.json()["code"]) == (409, "not_finished")
    assert client.post(reverse("replay:review", args=["nothing"])).status_code == 404
    assert not Review.objects.exists()


def test_a_guest_has_ten_requests_an_hour_and_can_still_read(client, finish):
    match = finish()
    for _ in range(10):
        Review.objects.all().delete()
        assert client.post(address(match)).status_code == 200
    refused = client.post(address(finish()))
    assert refused.status_code == 429
    assert "10 reviews an hour" in refused.json()["message"]
    assert client.post(address(match)).json()["status"] == "working"
    assert Review.objects.count() == 1


def test_a_full_queue_refuses_more(client, finish, monkeypatch):
    monkeypatch.setattr(reviewing, "MAX_REVIEWS_AT_ONCE", 1)
    assert [client.post(address(finish())).status_code for _ in range(2)] == [200, 429]
