"""Posting an announcement, which entrants are notified of, and taking it down."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.notifications import inbox
from accounts.notifications.models import Notification
from common.ratelimit import HOUR, Rate
from common.refusals import Refusal
from tournaments.engine.changes import changing, check_runs
from tournaments.engine.stages import UNDER_WAY, Status
from tournaments.models import Announcement, Entrant, Tournament
from tournaments.models.barred import mark_of
from tournaments.news.entrants import STILL_NEWS_FOR

MAX_STANDING = 50
ANNOUNCEMENTS = Rate(
    "announcements", 10, HOUR, gettext_lazy("A tournament can have at most %(limit)s announcements an hour.")
)

_GONE = (Entrant.Status.WITHDRAWN, Entrant.Status.DISQUALIFIED)


def post(*, tournament_id: str, by: User, text: str) -> None:
    """Sending the latest one again does nothing."""
    with changing(tournament_id, by=by) as tournament:
        check_runs(tournament, by)
        tournament.check_not_hidden()
        earlier = list(tournament.announcements.all())
        if any(each.hidden and mark_of(each.text) == mark_of(text) for each in earlier):
            raise Refusal("barred", _("The site's staff took that announcement down."))
        standing = [each.text for each in earlier if not each.hidden]
        if standing[:1] == [text]:
            return
        if len(standing) >= MAX_STANDING:
            message = _("A tournament keeps at most %(most)s announcements. Remove an old one first.")
            raise Refusal("full", message % {"most": MAX_STANDING})
        ANNOUNCEMENTS.spend(tournament.pk)
        posted = tournament.announcements.create(author=by, text=text)
        readers = tournament.members.filter(user__isnull=False).exclude(entrant__status__in=_GONE)
        inbox.notify(
            readers.exclude(user=by).values_list("user", flat=True),
            "announcement",
            about=_about(posted),
            url=tournament.get_absolute_url(),
            facts={"tournament": tournament.name, "text": text},
            due_at=_news_until(tournament),
            sender_id=by.pk,
        )


def remove(*, tournament_id: str, by: User, announcement_id: int) -> None:
    with changing(tournament_id, by=by) as tournament:
        check_runs(tournament, by)
        take_down(tournament.shown_announcements().filter(pk=announcement_id))


def take_down(announcements: QuerySet[Announcement]) -> None:
    """From every inbox too. The caller holds their tournaments' locks."""
    clear_from_inboxes(announcements)
    announcements.delete()


def clear_from_inboxes(announcements: Iterable[Announcement]) -> None:
    inbox.remove(Notification.objects.filter(about__in=[_about(each) for each in announcements]))


def _about(announcement: Announcement) -> str:
    return f"announcement:{announcement.pk}"


def _news_until(tournament: Tournament) -> datetime | None:
    """What is said of an evening can't wait for the morning after it."""
    if tournament.over_weeks or tournament.status not in (Status.OPEN, *UNDER_WAY):
        return None
    return max(tournament.starts_at, timezone.now()) + STILL_NEWS_FOR
