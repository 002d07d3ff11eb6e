"""Where a timeout fires. Twice a second, the sweep acts on every match whose deadline has passed."""

import logging
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from common.queries import prepared
from common.write_turns import urgent
from games.matches.models import Match, Pace, Seat
from games.matches.output import news
from games.matches.play.changes import find, queue_site_turn, save_and_publish
from games.matches.play.deal import go_on_without
from games.matches.play.decide import Attempt, Mover, forced_attempt
from games.matches.play.finish import call_off, finish
from games.matches.play.moves import choose_move, make_locked
from games.matches.timing import crowding, deadlines, dormant, downtime
from games.rules.result import Reason

logger = logging.getLogger(__name__)

MATCHES_AT_A_TIME = 500
BETWEEN_HEARTBEATS = timedelta(seconds=0.5)
SET_ASIDE_FOR = timedelta(minutes=1)


@urgent()
def sweep() -> None:
    downtime.beat("sweep")
    beaten_at = timezone.now()
    beats = downtime.heartbeats()
    crowding.excuse_everyone(beats)
    # Past the web's last heartbeat, an outage may have begun that doesn't show yet.
    known_up_until = beats.web
    live = [match_id for (match_id,) in _live_and_due(known_up_until)]
    for match_id in [*live, *dormant.due(beats)]:
        if abs(timezone.now() - beaten_at) > BETWEEN_HEARTBEATS:
            downtime.beat("sweep")  # or a backlog would pass for an outage
            beaten_at = timezone.now()
        known_up_until = min(known_up_until, timezone.now())  # the system clock may have been set back
        due = _due(known_up_until)
        try:
            with transaction.atomic():
                # A locked match holds up no other, and two sweeps share a backlog.
                if due.select_for_update(skip_locked=True).filter(pk=match_id).exists():
                    match = find(match_id)
                    if not (beats.is_crowded and crowding.excuse(match)):
                        _act(match, known_up_until)
        except (InterfaceError, OperationalError) as error:
            logger.warning("Match %s waits for the next sweep: %r", match_id, error)
        except Exception:
            logger.exception("Match %s is set aside for %s", match_id, SET_ASIDE_FOR)
            due.filter(pk=match_id).update(
                due_at=timezone.now() + SET_ASIDE_FOR, ends_at=F("ends_at") + SET_ASIDE_FOR
            )


def _due(moment: datetime) -> QuerySet[Match]:
    return Match.objects.filter(Q(due_at__lte=moment) | Q(ends_at__lte=moment))


@prepared
def _live_and_due(moment: datetime) -> QuerySet[Any, Any]:
    due = Match.objects.filter(Q(pace=Pace.LIVE, due_at__lte=moment) | Q(ends_at__lte=moment))
    return due.order_by("due_at").values_list("pk")[:MATCHES_AT_A_TIME]


def _act(match: Match, cutoff: datetime) -> None:
    now = timezone.now()
    if match.ends_at and match.ends_at <= cutoff:
        if match.is_level:
            match.ends_at = None  # `decide` looks again after each hand
        else:
            finish(match, Reason.TIME_LIMIT, now)
        save_and_publish(match)
    elif match.due_at and match.due_at > cutoff:  # an outage was credited since this sweep began
        return
    elif match.is_sites_turn:  # its task is lost, or slow
        _look_again(match, now + deadlines.LOST_TASK_WAIT)
        transaction.on_commit(partial(queue_site_turn, match))
    elif forced := forced_attempt(match):  # its player took their seat back just as it came
        make_locked(match, forced)
    elif match.deadline and match.deadline > cutoff:
        news.remind(match)
        _look_again(match, match.deadline)
    elif match.seat_to_move and match.pace == Pace.NONE:
        call_off(match, Match.Cause.IDLE, match.awaited)
        save_and_publish(match)
    elif match.seat_to_move:
        make_locked(match, Attempt(match.id, match.version, choose_move(match), by=Mover.CLOCK))
    else:
        _end_the_wait(match, now)


def _look_again(match: Match, at: datetime) -> None:
    match.due_at = at
    match.save(update_fields=["due_at", "turn_ends_at", "credited"])


def _end_the_wait(match: Match, now: datetime) -> None:
    missing = [seat for seat in match.seated if not seat.ready]
    if match.gives_walkovers:
        save_and_publish(match, go_on_without(match, missing, Seat.Left.ABSENT, now))
    elif match.status == Match.Status.STARTING:
        call_off(match, Match.Cause.NOT_READY, missing)
        save_and_publish(match)
    elif any(seat.present and seat.user for seat in match.seated):
        _look_again(match, now + deadlines.TABLE_WAIT)
    else:
        call_off(match, Match.Cause.EMPTY)
        save_and_publish(match)
