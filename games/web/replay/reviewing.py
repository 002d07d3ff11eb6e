"""The job that reviews a match. Each task judges one piece, stores it and queues the next.

A piece is a few moves, each with its own seed, so an interruption changes nothing in a review.
"""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from common.background import enqueue
from common.feeds import changed
from common.process_pool import think
from common.types import Json
from games.bots.review import PlayedMatch, judge_piece, write_review
from games.matches.models import Match
from games.matches.output.log import played_moves
from games.web.replay.models import Review

LOST_AFTER = timedelta(minutes=1)
MAX_TRIES = 5
MAX_REVIEWS_AT_ONCE = 20


def progress(match_id: str) -> Json:
    review = Review.objects.defer("remarks").filter(pk=match_id).first()
    if review is None:
        return {"status": "none"}
    if review.result is not None:
        return {"status": "done", "review": review.result}
    return {"status": "working" if review.due_at else "failed", "done": review.done, "total": review.total}


def is_busy() -> bool:
    return Review.objects.filter(due_at__isnull=False).count() >= MAX_REVIEWS_AT_ONCE


def begin(match: Match) -> None:
    """Start a finished match's review, or take up one that failed. A repeat does nothing."""
    review, _ = Review.objects.get_or_create(match=match, defaults={"total": match.moves.count()})
    idle = Review.objects.filter(match=match, due_at__isnull=True, result__isnull=True)
    if idle.update(due_at=timezone.now() + LOST_AFTER, tries=0):
        _queue(match.pk, review.done)
        changed("review")


def review_piece(match_id: str, start: int) -> None:
    """It thinks outside any transaction, and stores its piece only if no other task has."""
    job = Review.objects.filter(pk=match_id, done=start, due_at__isnull=False)
    if not job.filter(tries__lt=MAX_TRIES).update(tries=F("tries") + 1, due_at=timezone.now() + LOST_AFTER):
        job.update(due_at=None)
        return
    review = job.select_related("match").first()
    if review is None:
        return
    match = review.match
    moves = played_moves(match)
    played = PlayedMatch(match.game, match.options, match.shuffle, moves)
    fresh, done = think(judge_piece, played, start, background=True)
    remarks = review.remarks + fresh
    if done == len(moves):
        job.update(done=done, remarks=[], due_at=None, result=write_review(played, remarks))
    elif job.update(done=done, remarks=remarks, tries=0, due_at=timezone.now() + LOST_AFTER):
        _queue(match_id, done)
    changed("review")


def resume_lost() -> None:
    now = timezone.now()
    lost = Review.objects.filter(due_at__lte=now)
    for match_id, done in list(lost.values_list("pk", "done")):
        if lost.filter(pk=match_id).update(due_at=now + LOST_AFTER):
            _queue(match_id, done)


def _queue(match_id: str, start: int) -> None:
    enqueue("games.web.replay.tasks.review_piece", match_id, start)
