"""A new worker meets the tasks that the release left in Redis, some of them under names that have gone."""

from contextlib import closing
from datetime import timedelta

import pytest
from celery import Celery
from django.utils import timezone

from games.matches.play.leaving import resign
from games.web.replay.models import Review
from tests import tables
from tests.running_site import REDIS_URL, wait_until
from tests.tournaments.building import make_tournament

pytestmark = pytest.mark.skipif(not REDIS_URL, reason="The embedded site's queue ends with its process")

MOVED_TICKS = [
    "games.matchmaking.tasks.seat_everyone",
    "games.matchmaking.tasks.forget_the_past",
    "games.profiles.tasks.count_matches",
    "games.replay.tasks.resume_reviews",
]


def test_they_strand_nothing_and_each_lost_name_is_logged_once(own_site, make_user):
    own_site.stop("worker", "beat")
    ana, luis = make_user(), make_user()
    reviewed = tables.play_turn(tables.start_match([ana, luis]))
    resign(match_id=reviewed.pk, user_id=ana.pk)
    # It was queued a minute before this.
    review = Review.objects.create(match=reviewed, total=1, due_at=timezone.now())
    waiting = tables.expert_to_move(ana)
    tournament = make_tournament(online=True, due_at=timezone.now() + timedelta(hours=1))

    with closing(Celery(broker=own_site.env["REDIS_URL"], set_as_current=False, fixups=[])) as release:
        for name in MOVED_TICKS * 50:
            release.send_task(name, queue="chores")
        release.send_task("games.replay.tasks.review_piece", (reviewed.pk, 0), queue="reviews")
        release.send_task(
            "games.matches.tasks.play_site_turn", (waiting.pk, waiting.version), queue="thinking"
        )
        release.send_task("tournaments.tasks.advance", (tournament.pk,), queue="thinking")
    logged = len(own_site.log)
    own_site.start()

    wait_until(lambda: tables.fresh(waiting).version > waiting.version)
    wait_until(tournament.rounds.exists)
    wait_until(Review.objects.filter(pk=review.pk, result__isnull=False).exists)
    log = own_site.log[logged:]
    assert [log.count(name) for name in [*MOVED_TICKS, "games.replay.tasks.review_piece"]] == [1] * 5
