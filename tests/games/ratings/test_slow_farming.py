"""Two accounts gain no more from slow matches than from live ones in the same time."""

from datetime import timedelta
from itertools import chain, repeat

import pytest
from django.utils import timezone

from games.matches.models import SlowClock
from games.matches.play.leaving import resign
from games.ratings import audit
from games.ratings.models import Rating, RatingChange
from games.ratings.rebuild import rebuild
from games.web.matchmaking.penalties import WAIT_MINUTES
from tests.games.ratings.results import codes, everything, play
from tests.tables import play_out, start_match

MATCHES = 12
SLOW = {"clock": SlowClock(7), "ranked": True, "options": {"target": 1}}


@pytest.fixture
def users(db, make_user):
    return [make_user() for _ in range(4)]


def resign_live(winner, loser, *, start, until):
    """As often as the wait for leaving allows."""
    at = start
    for minutes in chain(WAIT_MINUTES, repeat(WAIT_MINUTES[-1])):
        if at > until:
            return
        play(winner, loser, left=[loser], at=at)
        at += timedelta(minutes=minutes)


@pytest.mark.parametrize(
    "apart", [timedelta(), timedelta(minutes=2), timedelta(minutes=61)], ids=["at once", "2 min", "61 min"]
)
def test_a_batch_of_resignations_gains_no_more_than_live_ones(users, monkeypatch, apart):
    slow, feeder, live, live_feeder = users
    batch = [start_match([slow, feeder], **SLOW) for _ in range(MATCHES)]
    start = timezone.now()
    for number, match in enumerate(batch):
        monkeypatch.setattr(timezone, "now", lambda now=start + number * apart: now)
        resign(match_id=match.pk, user_id=feeder.pk)
    resign_live(live, live_feeder, start=start, until=timezone.now())

    ours, theirs = (Rating.objects.get(user=user) for user in (slow, live))
    assert 1500 < ours.mu <= theirs.mu
    assert ours.matches <= theirs.matches
    assert {change.weight for change in RatingChange.objects.filter(user=feeder)} == {1}
    stored = everything()
    assert (list(audit.problems()), rebuild(), everything()) == ([], 0, stored)


def test_results_spread_over_weeks_count_as_live_ones_of_those_dates(users, monkeypatch):
    slow, feeder, live, live_feeder = users
    batch = [start_match([slow, feeder], **SLOW) for _ in range(MATCHES)]
    start = timezone.now()
    for number, match in enumerate(batch):
        now = start + timedelta(days=3 + 8 * (number // 6))
        monkeypatch.setattr(timezone, "now", lambda now=now: now)
        resign(match_id=match.pk, user_id=feeder.pk)
        play(live, live_feeder, left=[live_feeder], at=now)
    assert Rating.objects.get(user=slow).standing == Rating.objects.get(user=live).standing


def test_one_hand_matches_share_the_live_ones_memory_of_meetings(users):
    ana, luis, *_ = users
    for _ in range(4):
        play(ana, luis)
    match = play_out(start_match([ana, luis], **SLOW))
    changes = RatingChange.objects.filter(result__key=match.pk)
    assert [change.weight for change in changes] == pytest.approx([0.64, 0.64])


def test_resigning_to_two_people_counts_for_both(users):
    leaver, *others = users
    for match in [start_match([other, leaver], **SLOW) for other in others]:
        resign(match_id=match.pk, user_id=leaver.pk)
    assert [codes(other.rating_changes.get())[0] for other in others] == ["won"] * 3
