"""The job that reviews a match. Each task judges one piece, stores it and queues the next.

A piece is a few moves, each with its own seed, so an interruption changes nothing in a review.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from common.background import enqueue
from common.feeds import changed
from common.process_pool import think
from common.types import Json
from games.bots.review import PlayedMatch, digest, judge_piece, write_review
from games.matches.models import Match
from games.matches.output.log import played_moves
from games.matches.timing.idle import is_idle
from games.web.replay.models import Review

LOST_AFTER = timedelta(minutes=1)
MAX_TRIES = 5
MAX_REVIEWS_AT_ONCE = 20

#: Sent with `match` and `result`, once for each review, inside a transaction.
review_written = Signal()


def progress(match_id: str) -> Json:
    review = Review.objects.defer("remarks").filter(pk=match_id).first()
    if review is None:
        return {"status": "none"}
    if review.result is not None:
        return {"status": "done", "review": review.result}
    if review.due_at is None and review.tries < MAX_TRIES:
        return {"status": "none"}  # begun unasked, and it may wait long for the site to be idle
    return {"status": "working" if review.due_at else "failed", "done": review.done, "total": review.total}


def asked_for() -> QuerySet[Review]:
    """Those that are under way, and that somebody may be waiting for."""
    return Review.objects.filter(due_at__isnull=False)


def is_busy() -> bool:
    return asked_for().count() >= MAX_REVIEWS_AT_ONCE


def has_time_to_spare() -> bool:
    """Whether work that nobody asked for may have the reviews' thread and process for a moment."""
    return is_idle() and not asked_for().exists()


def begin(match: Match) -> None:
    """Start a finished match's review, or take up one that has stopped. A repeat does nothing."""
    review = review_of(match)
    stopped = Review.objects.filter(match=match, due_at__isnull=True, result__isnull=True)
    if stopped.update(due_at=timezone.now() + LOST_AFTER, tries=0):
        review.refresh_from_db(fields=["done"])  # the idle site may have added a piece meanwhile
        _queue(match.pk, review.done)
        changed("review")


def review_of(match: Match) -> Review:
    return Review.objects.get_or_create(match=match, defaults={"total": match.moves.count()})[0]


def review_piece(match_id: str, start: int) -> None:
    job = Review.objects.filter(pk=match_id, done=start, due_at__isnull=False)
    if not job.filter(tries__lt=MAX_TRIES).update(tries=F("tries") + 1, due_at=timezone.now() + LOST_AFTER):
        job.update(due_at=None)
        return
    if done := add_piece(job, lost_after=LOST_AFTER):
        _queue(match_id, done)
    changed("review")


def add_piece(job: QuerySet[Review], *, lost_after: timedelta | None) -> int | None:
    """Judge the next piece of the one review in `job`, and give where another starts, if one is to follow.

    It thinks outside any transaction, and stores its piece only if the review is still in `job`.
    """
    review = job.select_related("match").first()
    if review is None:
        return None
    match = review.match
    played = played_match(match)
    fresh, done = think(judge_piece, played, review.done, background=True)
    remarks = review.remarks + fresh
    if done < len(played.moves):
        due_at = timezone.now() + lost_after if lost_after else None
        return done if job.update(done=done, remarks=remarks, tries=0, due_at=due_at) else None
    result = write_review(played, remarks)
    with transaction.atomic():
        if job.update(done=done, remarks=[], tries=0, due_at=None, result=result):
            hand_on(match, result)
    return None


@transaction.atomic
def hand_on(match: Match, result: Json) -> None:
    """Give a written review to those who learn from it, once."""
    if Review.objects.filter(match=match, digest__isnull=True).update(digest=digest(match.game, result)):
        review_written.send(Review, match=match, result=result)


def played_match(match: Match) -> PlayedMatch:
    return PlayedMatch(match.game, match.options, match.shuffle, played_moves(match))


def resume_lost() -> None:
    now = timezone.now()
    lost = Review.objects.filter(due_at__lte=now)
    for match_id, done in list(lost.values_list("pk", "done")):
        if lost.filter(pk=match_id).update(due_at=now + LOST_AFTER):
            _queue(match_id, done)


def _queue(match_id: str, start: int) -> None:
    enqueue("games.web.replay.tasks.review_piece", match_id, start)
