"""A season from its creation to its end: its terms, its events and its organisers."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import one_at_a_time
from accounts.moderation.blocks import kept_apart
from common.refusals import Refusal
from tournaments.engine.changes import changing
from tournaments.engine.listing import check_may_list
from tournaments.entry.places import BEFORE_THE_START, UNDER_WAY
from tournaments.models import Season, Tournament
from tournaments.models.barred import check_not_barred_among
from tournaments.models.seasons import MAX_EVENTS
from tournaments.roster.merging import running

MAX_UNFINISHED = 10
MAX_CO_ORGANISERS = 20


def create(*, by: User, terms: Mapping[str, Any]) -> Season:
    """Sent twice, it makes one."""
    with one_at_a_time(by):
        if same := by.seasons.filter(finished_at=None, events=None, **terms).first():
            return same
        _check_may_organise_another(by)
        check_not_barred_among(by.seasons.all(), terms["name"])
        season = Season(organiser=by, **terms)
        check_may_list(season)
        season.save(force_insert=True)
        return season


def edit(*, season_id: str, by: User, terms: Mapping[str, Any]) -> None:
    with running(season_id, by) as season:
        if terms.get("private") and not season.private and season.shown_events().exists():
            message = _("This season's address is already public. For private events, start another season.")
            raise Refusal("forbidden", message)
        check_not_barred_among(season.organiser.seasons.all(), terms.get("name", ""))
        if season.private and not terms.get("private", True):
            check_may_list(Season(organiser=season.organiser))
        Season.objects.filter(pk=season_id).update(**terms)
        # Their pages name the season, unless it is private.
        Tournament.objects.filter(season=season_id).update(revision=F("revision") + 1)


def add_event(*, season_id: str, by: User, tournament_id: str) -> None:
    with running(season_id, by) as season, changing(tournament_id) as event:
        if event.organiser_id != by.pk:
            raise Refusal("forbidden", _("Only whoever created an event can put it in a season."))
        if event.season_id == season.pk:
            return
        if event.season_id:
            raise Refusal("altered", _("That event is in another season."))
        if not Season.open_to(by.pk).filter(pk=season.pk).exists():
            message = _("A season takes events until it ends, and %(most)s at most.")
            raise Refusal("full", message % {"most": MAX_EVENTS})
        event.season = season


def remove_event(*, season_id: str, by: User, tournament_id: str) -> None:
    with running(season_id, by) as season:
        _release(season, *season.events.filter(pk=tournament_id))


def finish(*, season_id: str, by: User) -> None:
    """Its leaders become its champions. Events that have not started leave it."""
    with running(season_id, by) as season:
        if event := season.events.filter(status__in=UNDER_WAY).first():
            message = _("“%(name)s” is still being played. Finish it, or take it out of the season.")
            raise Refusal("not_over", message % {"name": event})
        if not season.shown_events().filter(status=Tournament.Status.FINISHED).exists():
            raise Refusal("not_over", _("No event of this season has ended yet."))
        _release(season, *season.events.filter(status__in=BEFORE_THE_START))
        season.finished_at = season.finished_at or timezone.now()
        season.save()


def reopen(*, season_id: str, by: User) -> None:
    with running(season_id, by) as season:
        if season.finished_at:
            _check_may_organise_another(season.organiser)
            season.finished_at = None
            season.save()


def delete(*, season_id: str, by: User) -> None:
    with running(season_id, by) as season:
        _check_owner(season, by)
        if season.shown_events().exists():
            raise Refusal("invalid", _("Take its events out of the season first."))
        _release(season, *season.events.all())
        season.delete()


def appoint(*, season_id: str, by: User, name: str) -> None:
    with running(season_id, by) as season:
        _check_owner(season, by)
        user = User.known_as(name).filter(is_active=True, is_guest=False).first()
        if user is None or user.pk in kept_apart(by.pk):
            raise Refusal("not_found", _("There is no registered player of that name whom you can add."))
        if season.is_run_by(user.pk):
            return
        if season.co_organisers.count() >= MAX_CO_ORGANISERS:
            message = _("A season can have at most %(most)s co-organisers.")
            raise Refusal("invalid", message % {"most": MAX_CO_ORGANISERS})
        season.co_organisers.add(user)


def dismiss(*, season_id: str, by: User, user_id: int) -> None:
    with running(season_id, by) as season:
        _check_owner(season, by)
        season.co_organisers.remove(*season.co_organisers.filter(pk=user_id))


def _release(season: Season, *events: Tournament) -> None:
    for each in sorted(events, key=lambda each: each.pk):
        with changing(each.pk) as event:
            if event.season_id == season.pk:
                event.season = None


def _check_owner(season: Season, by: User) -> None:
    if by.pk != season.organiser_id:
        raise Refusal("forbidden", _("Only whoever created the season can do that."))


def _check_may_organise_another(user: User) -> None:
    if user.seasons.filter(finished_at=None).count() >= MAX_UNFINISHED:
        message = _("You can organise %(most)s seasons at a time. End or delete one first.")
        raise Refusal("too_many", message % {"most": MAX_UNFINISHED})
