"""Events that come round by themselves.

Only the latest of a series has `recurs` set. The transaction that publishes the next hands it on, so each
event is followed once, however often and however late this runs.
"""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.models.users import one_at_a_time
from accounts.notifications.inbox import notify
from common.refusals import Refusal
from common.types import Json
from tournaments.engine import log
from tournaments.engine.changes import changing, organising
from tournaments.entry import repeating
from tournaments.models import Place, Tournament
from tournaments.news.subjects import Subject

Status = Tournament.Status

#: The next one is published when this one is over, or at the latest this long after its start.
AT_THE_LATEST = timedelta(hours=12)
#: A series ends after this many in a row at which nobody played.
MAX_UNPLAYED = 3


def due() -> QuerySet[Tournament]:
    now = timezone.now()
    is_over = Q(status__in=[Status.FINISHED, Status.CANCELLED], starts_at__lte=now)
    recurring = Tournament.objects.exclude(recurs="").exclude(status=Status.DRAFT)
    return recurring.filter(is_over | Q(starts_at__lte=now - AT_THE_LATEST))


def publish_next(tournament_id: str) -> None:
    """Or else end the series, and tell its organiser why. Safe to repeat, and to run twice at once."""
    if (organiser := User.objects.filter(tournaments=tournament_id).first()) is None:
        return
    with one_at_a_time(organiser), changing(tournament_id) as last:
        if not due().filter(pk=last.pk).exists():
            return
        if last.organiser.is_active and not _was_barred(last):
            _follow(last)
        last.recurs = ""


def _was_barred(last: Tournament) -> bool:
    """Cancelled by the site's staff, or as the draft that nobody else ever saw."""
    cancelled = last.log.filter(act="cancelled", undone=False)
    published = last.log.filter(act__in=("published", "started"), undone=False)
    return cancelled.filter(actor=None).exists() or (cancelled.exists() and not published.exists())


def _follow(last: Tournament) -> None:
    last.series = last.series or last.pk
    if _nobody_comes(last):
        return _tell(last, {"ended": "unplayed", "count": MAX_UNPLAYED})
    terms = repeating.terms_like(last, last.organiser) | {
        "series": last.series,
        "recurs": last.recurs,
        "recurs_from": last.recurs_from or last.starts_at,
        "recurs_with_entrants": last.recurs_with_entrants,
    }
    try:
        made = repeating.repeat(
            last, by=last.organiser, terms=terms, with_entrants=last.recurs_with_entrants, by_itself=True
        )
    except Refusal as refusal:
        return _tell(last, {"ended": refusal.code})
    return _tell(made, {"start": made.starts_at.timestamp()})


def _nobody_comes(last: Tournament) -> bool:
    recent = list(_series(last).values_list("pk", flat=True)[:MAX_UNPLAYED])
    played = Place.objects.filter(
        round__tournament__in=recent, place__isnull=False, absent=False, entrant__members__bot=""
    )
    return len(recent) == MAX_UNPLAYED and not played.exists()


def _tell(tournament: Tournament, facts: Json) -> None:
    notify(
        [tournament.organiser_id],
        "event_recurred",
        about=Subject.RECURRENCE.of(tournament.series),
        url=tournament.get_absolute_url(),
        facts={"tournament": tournament.name, **facts},
    )


def latest_of(tournament: Tournament) -> Tournament:
    """The newest of its series, which may be itself."""
    return _series(tournament).first() or tournament


def stop(*, tournament: Tournament, by: User) -> None:
    """From any event of the series, since its page may be older than the latest one."""
    with one_at_a_time(tournament.organiser):  # so that no other is being published
        tournament.refresh_from_db()
        with organising(latest_of(tournament).pk, by) as latest:
            if latest.recurs:
                latest.recurs = ""
                log.record(latest, by, "recurrence_stopped")


def _series(tournament: Tournament) -> QuerySet[Tournament]:
    """The newest first."""
    return Tournament.objects.filter(series=tournament.series or tournament.pk).order_by("-created_at")
