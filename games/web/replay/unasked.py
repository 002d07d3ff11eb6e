"""Reviews ranked matches that nobody has asked about, while the site has nothing better to do.

Such a review has no `due_at`, so it counts against no limit. Whoever asks for it takes it over where it is.
"""

import time
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from common.feeds import changed
from games.bots.review import coach_of
from games.matches.models import Match, Move, Seat
from games.rules.catalog import GAMES
from games.web.replay import reviewing
from games.web.replay.models import Review

#: Of a match, from when its table was opened. An older one is reviewed when somebody asks.
MAX_AGE = timedelta(days=90)


def review_while_idle(*, seconds: float) -> None:
    """It looks up after every piece, so a player or an asked review waits for one at most."""
    stop_at = time.monotonic() + seconds
    while time.monotonic() < stop_at and reviewing.has_time_to_spare():
        if not (_hand_on_an_earlier_review() or _add_a_piece()):
            return


def _hand_on_an_earlier_review() -> bool:
    """One that was written before reviews were learnt from."""
    review = Review.objects.filter(digest__isnull=True, result__isnull=False).select_related("match").first()
    if review:
        reviewing.hand_on(review.match, review.result)
    return review is not None


def _add_a_piece() -> bool:
    match = _newest_unreviewed()
    if match is None:
        return False
    done = reviewing.review_of(match).done
    job = Review.objects.filter(match=match, done=done, due_at__isnull=True, result__isnull=True)
    if job.update(tries=F("tries") + 1) and reviewing.add_piece(job, lost_after=None) is None:
        changed("review")
    return True


def _newest_unreviewed() -> Match | None:
    people = Seat.objects.filter(match=OuterRef("pk"), user__is_bot=False, user__is_deleted=False)
    unfinished = Q(review__result__isnull=True, review__tries__lt=reviewing.MAX_TRIES)
    matches = Match.objects.filter(
        Q(review__isnull=True) | unfinished,
        Exists(people),
        Exists(Move.objects.filter(match=OuterRef("pk"))),
        status=Match.Status.FINISHED,
        ranked=True,
        game__in=[name for name in GAMES if coach_of(name)],
        created_at__gte=timezone.now() - MAX_AGE,
    )
    return matches.order_by("-created_at").first()
