from datetime import timedelta
from functools import partial

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.matches import tasks
from games.matches.models import Match, MatchTarget, Seat
from games.matches.output import audit
from games.matches.output.publishing import publish
from games.matches.play import leaving, moves
from games.matches.play.changes import locked, save_and_publish
from games.matches.play.decide import TIMEOUTS_TO_LEAVE, Attempt
from games.matches.play.timeouts import sweep
from games.matches.timing import downtime
from games.ratings.models import Rating, Result
from tests.half_written.moves import last_move, next_move
from tests.half_written.trial import fail_each_statement
from tests.tables import fresh, let_time_pass, play_site_turn, play_turn, start_match

ONE_POINT = {"target": 1}


@pytest.fixture
def ranked(users):
    MatchTarget.objects.update_or_create(game="escoba", value=1, defaults={"ranked": True})
    return start_match(users[:2], options=ONE_POINT, ranked=True)


def against_a_bot(user, *, bot_to_move):
    match = start_match([user], bots=["casual"])
    return match if bool(match.seat_to_move.bot) == bot_to_move else play_turn(match)


def is_rated_once(match):
    return (Result.objects.get().key, [each.matches for each in Rating.objects.all()]) == (match.pk, [1, 1])


def test_a_persons_move(ranked):
    assert fail_each_statement(next_move(ranked))
    assert ranked.moves.get().version == fresh(ranked).version == ranked.version + 1


@pytest.mark.parametrize("timeouts", [0, 1], ids=["plain", "writing_seats"])
def test_a_batch_of_moves(users, monkeypatch, timeouts):
    monkeypatch.setattr(downtime, "MAX_SILENCE", timedelta(hours=1))  # no heartbeats run here
    matches = [start_match(users[:2]) for _ in range(2)]
    Seat.objects.update(timeouts=timeouts)
    let_time_pass(0)
    attempts = [Attempt(**next_move(match).keywords) for match in matches]
    fail_each_statement(partial(moves.make_together, attempts))
    assert [match.moves.get().version for match in matches] == [match.version + 1 for match in matches]


def test_a_persons_move_that_queues_a_bots(users):
    match = against_a_bot(users[0], bot_to_move=False)
    match.seats.update(timeouts=1)  # so that the seat is written too
    news = fail_each_statement(next_move(fresh(match)))
    assert news["games.matches.tasks.play_site_turn", match.pk, match.version + 1] == 1
    assert len(news) > 1
    assert fresh(match).version == match.version + 1


def test_a_bots_move(users):
    match = against_a_bot(users[0], bot_to_move=True)
    assert fail_each_statement(partial(play_site_turn, match_id=match.pk, version=match.version))
    assert match.moves.get(version=match.version + 1).seat == match.seat_to_move.number


@pytest.mark.parametrize("earlier", [0, TIMEOUTS_TO_LEAVE - 1], ids=["first", "ending_the_match"])
def test_a_timeout(ranked, earlier):
    ranked.seats.update(timeouts=earlier)
    let_time_pass(ranked.turn_seconds + ranked.reserve_seconds + 1)

    def sweep_once_it_is_no_longer_set_aside():
        Match.objects.filter(version=ranked.version).update(due_at=timezone.now())
        sweep()

    assert fail_each_statement(
        sweep, again=sweep_once_it_is_no_longer_set_aside, ignoring=["matches_match.due_at"]
    )
    assert ranked.moves.get().auto
    assert is_rated_once(ranked) if earlier else not fresh(ranked).is_over


def test_the_last_move_of_a_ranked_match(ranked):
    assert fail_each_statement(last_move(ranked))
    assert is_rated_once(ranked)
    assert audit.problem_with(fresh(ranked)) is None


def test_a_resignation(ranked, users):
    assert fail_each_statement(partial(leaving.resign, match_id=ranked.pk, user_id=users[0].pk))
    assert is_rated_once(ranked)


def two_commits(match):
    match.seats.update(timeouts=1)
    Match.objects.update(turn_seconds=99)


def publishing_early(match):
    with transaction.atomic():
        Match.objects.update(turn_seconds=99)
        publish(fresh(match), ())


def queueing_early(match):
    with transaction.atomic():
        Match.objects.update(turn_seconds=99)
        tasks.play_site_turn.delay(match.pk, 0)


def unsafe_to_repeat(match):
    with locked(match.pk) as match:
        match.seats.update(timeouts=F("timeouts") + 1)
        save_and_publish(match)


@pytest.mark.parametrize(
    ("flawed", "verdict"),
    [
        (two_commits, "Half-written"),
        (publishing_early, "with no commit"),
        (queueing_early, "with no commit"),
        (unsafe_to_repeat, "done again"),
    ],
)
def test_a_flawed_action_is_caught(ranked, flawed, verdict):
    with pytest.raises(AssertionError, match=verdict):
        fail_each_statement(partial(flawed, ranked))
