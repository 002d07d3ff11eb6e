"""Tells entrants what a change means for them.

It compares the tournament before and after, whatever the act, so an undo is told like any other.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.notifications.inbox import notify, remove
from common.types import Json
from tournaments.models import Entrant, Member, Tournament
from tournaments.news.calendar import following
from tournaments.news.subjects import Subject, standing
from tournaments.news.tables import calling

Status = Tournament.Status

#: At the least. A cancellation at the last minute must still be sent, and tried again.
STILL_NEWS_FOR = timedelta(hours=2)

_ON_THE_LIST = (Entrant.Status.INCOMPLETE, Entrant.Status.WAITING, Entrant.Status.ENTERED)


@contextmanager
def telling(tournament: Tournament, by: User | None) -> Iterator[None]:
    """Around a change to a locked tournament, in its transaction."""
    revision, status, terms = tournament.revision, tournament.status, _terms(tournament)
    # After the start, only an organiser changes these things. So a look at the tables pays for none of them.
    may_matter = by is not None or status == Status.OPEN
    waiting = _waiting(tournament) if may_matter else set()
    with calling(tournament, by), following(tournament, by) if tournament.over_weeks else nullcontext():
        yield
    if tournament.revision == revision:
        return
    news = _News(tournament, by)
    if tournament.status != status:
        news.of_status(was=status)
    if may_matter and tournament.status != Status.CANCELLED:
        news.drop_outdated()
        news.of_places(were_waiting=waiting)
        news.of_terms(were=terms)


def _terms(tournament: Tournament) -> Json:
    """Those on which somebody may have decided to come."""
    return {
        "start": tournament.starts_at.timestamp(),
        "game": [tournament.game, tournament.rules.options(tournament.options)],
        "format": tournament.format,
        "clock": [tournament.turn_seconds, tournament.reserve_seconds],
        "rated": tournament.rated,
        "check_in": tournament.check_in_minutes,
        "venue": tournament.venue,
    }


def _people(tournament: Tournament, *statuses: Entrant.Status) -> QuerySet[Member, Any]:
    members = Member.objects.filter(tournament=tournament, user__isnull=False, entrant__status__in=statuses)
    return members.order_by().values_list("user", flat=True)


def _waiting(tournament: Tournament) -> set[tuple[int, int]]:
    """Each user with their entrant, since to join another one is not to come off the list."""
    return set(_people(tournament, Entrant.Status.WAITING).values_list("user", "entrant"))


class _News:
    def __init__(self, tournament: Tournament, by: User | None) -> None:
        self.tournament, self.by = tournament, by

    def of_status(self, *, was: str) -> None:
        tournament, everyone = self.tournament, _people(self.tournament, *_ON_THE_LIST)
        if tournament.status in (Status.CANCELLED, Status.DRAFT):
            self._drop(*Subject)
        elif was == Status.OPEN:
            self._drop(Subject.START)
        if tournament.status == Status.CANCELLED:
            too_few = tournament.log.filter(act="too_few", undone=False).exists()
            facts = {"reason": tournament.cancel_reason, "too_few": too_few}
            self._tell(everyone, "event_cancelled", Subject.CANCELLATION, facts)
        elif was == Status.CANCELLED:
            self._drop(Subject.CANCELLATION)
            self._tell(everyone, "event_changed", Subject.CANCELLATION, {"undone": "cancellation"})

    def drop_outdated(self) -> None:
        """What was said to someone who has since left the list, or lost their place."""
        of_the_list = standing(self.tournament.pk, Subject.START, Subject.TERMS, Subject.PLACE)
        left = ~Q(user__in=_people(self.tournament, *_ON_THE_LIST))
        has_a_place = Q(user__in=_people(self.tournament, Entrant.Status.ENTERED))
        remove(of_the_list.filter(left | Q(~has_a_place, kind="off_waiting_list")))

    def of_places(self, *, were_waiting: set[tuple[int, int]]) -> None:
        waiting = _waiting(self.tournament)
        if no_longer := were_waiting - waiting:
            entered = _people(self.tournament, Entrant.Status.ENTERED).values_list("user", "entrant")
            moved_up = [user for user, _entrant in no_longer.intersection(entered)]
            remove(standing(self.tournament.pk, Subject.PLACE).filter(user__in=moved_up))
            self._tell(moved_up, "off_waiting_list", Subject.PLACE, {})
        if self.by:  # and so it is an undo: otherwise people join the waiting list by themselves
            sent_back = [user for user, _entrant in waiting - were_waiting]
            self._tell(sent_back, "event_changed", Subject.PLACE, {"undone": "place"})

    def of_terms(self, *, were: Json) -> None:
        """It gives their new values, with those of any earlier change that somebody has yet to read."""
        terms = _terms(self.tournament)
        changed = {name for name in terms if terms[name] != were[name]}
        if self.tournament.over_weeks and self.tournament.status != Status.OPEN:
            changed.discard("start")  # They hear of their own matches' dates.
        if not changed:
            return
        if changed & {"start", "check_in"}:
            self._drop(Subject.START)  # so the reminder goes again
        unread = standing(self.tournament.pk, Subject.TERMS).filter(read_at=None).first()
        changed |= set(unread.facts["terms"] if unread else ())
        self._drop(Subject.TERMS)
        starts = [datetime.fromtimestamp(each["start"], UTC) for each in (were, terms)]
        facts = {"terms": {name: terms[name] for name in changed}}
        self._tell(_people(self.tournament, *_ON_THE_LIST), "event_changed", Subject.TERMS, facts, *starts)

    def _drop(self, *subjects: Subject) -> None:
        remove(standing(self.tournament.pk, *subjects))

    def _tell(
        self, users: Iterable[int], kind: str, subject: Subject, facts: Json, *starts: datetime
    ) -> None:
        """They need to know by the start, and by any other of `starts` for which they may turn up."""
        tournament, actor_id = self.tournament, self.by and self.by.pk
        if told := [user for user in users if user != actor_id]:
            notify(
                told,
                kind,
                about=subject.of(tournament.pk),
                url=tournament.get_absolute_url(),
                facts={"tournament": tournament.name, **facts},
                due_at=max(min([tournament.starts_at, *starts]), timezone.now() + STILL_NEWS_FOR),
            )
