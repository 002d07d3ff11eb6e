"""Another event like an earlier one, and if wanted with its entrants."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import one_at_a_time
from accounts.moderation.blocks import kept_apart
from accounts.notifications.inbox import notify
from common.refusals import Refusal
from tournaments.engine import log
from tournaments.engine.changes import changing
from tournaments.entry import places, publishing
from tournaments.models import Entrant, Member, Season, Tournament
from tournaments.news.subjects import Subject

Recurs = Tournament.Recurs

#: The fields that a copy takes as they are.
COPIED = (
    *("name", "description", "venue", "fee", "prizes", "online", "over_weeks", "private", "game", "options"),
    *("turn_seconds", "reserve_seconds", "rated", "format", "seeding", "capacity", "check_in_minutes"),
    *("late_entry", "bot_level", "fill_to", "grace_seconds", "break_seconds", "round_minutes", "time_zone"),
    *("rhythm_days", "confirm_hours", "slow_days"),
)
#: The keys of `Plan` that tell what became of an event, and that no organiser chose.
_NOT_CHOSEN = ("cut_short", "simple_league", "lenient_absence")
#: No copy is dated nearer than this, so that people have time to hear of it.
NOTICE = timedelta(hours=1)


def terms_like(earlier: Tournament, by: User) -> dict[str, Any]:
    """With its next date. The season is kept only for somebody who runs it."""
    start = next_start(earlier)
    day = start.astimezone(earlier.zone).date().isoformat()
    return {name: deepcopy(getattr(earlier, name)) for name in COPIED} | {
        "starts_at": start,
        "format_options": {key: v for key, v in earlier.format_options.items() if key not in _NOT_CHOSEN},
        "holidays": [span for span in earlier.holidays if span[1] >= day],
        "season_id": Season.open_to(by.pk).filter(pk=earlier.season_id).values_list("pk", flat=True).first(),
    }


def next_start(earlier: Tournament) -> datetime:
    """On the same weekday and at the same time by its organiser's clock, and after a league's calendar."""
    matchdays = earlier.rounds.values_list("starts_at", flat=True)
    to_come = matchdays if earlier.status in places.UNDER_WAY else ()
    after = max(earlier.starts_at, timezone.now(), *filter(None, to_come)) + NOTICE
    first = (earlier.recurs_from or earlier.starts_at).astimezone(earlier.zone)
    starts = (each.astimezone(UTC) for each in _dates(first, earlier.recurs))
    return next(each for each in starts if each > after)


def _dates(first: datetime, recurs: str) -> Iterator[datetime]:
    """Weeks are added on the wall clock. A fifth Friday of the month stands for the last."""
    which = (first.day - 1) // 7
    for weeks in count(step=2 if recurs == Recurs.FORTNIGHTLY else 1):
        each = first + timedelta(weeks=weeks)
        is_last = (each + timedelta(weeks=1)).month != each.month
        if recurs != Recurs.MONTHLY or (is_last if which == 4 else (each.day - 1) // 7 == which):
            yield each


def repeat(
    earlier: Tournament, *, by: User, terms: Mapping[str, Any], with_entrants: bool, by_itself: bool = False
) -> Tournament:
    """Published at once, with `by` as its organiser and the earlier one's others as co-organisers."""
    actor = None if by_itself else by
    earlier.check_not_hidden()
    with one_at_a_time(by):
        twins = by.tournaments.filter(name=terms["name"], starts_at=terms["starts_at"])
        if twins.filter(status=Tournament.Status.OPEN).exists():
            raise Refusal("exists", _("You have already published one with this name and this start."))
        made = publishing.create(by=by, terms={**terms, "barred_names": earlier.barred_names})
        others = {earlier.organiser_id, *earlier.co_organisers.values_list("pk", flat=True)} - {by.pk}
        made.co_organisers.set(User.objects.filter(pk__in=others - kept_apart(by.pk), is_active=True))
        publishing.publish(tournament_id=made.pk, by=actor)
        if with_entrants:
            _copy_entrants(earlier, made.pk, actor)
    return made


def returning_entrants(earlier: Tournament, organiser_id: int) -> list[Entrant]:
    """Those who had a place to the end, apart from bots and from anyone who could not enter now."""
    members = Member.objects.filter(entrant=OuterRef("pk"))
    barred = (
        members.exclude(bot="")
        | members.filter(user__is_active=False)
        | members.filter(user__in=kept_apart(organiser_id))
    )
    entered = earlier.entrants.filter(~Exists(barred), status=Entrant.Status.ENTERED)
    return list(entered.prefetch_related("members"))


def _copy_entrants(earlier: Tournament, tournament_id: str, actor: User | None) -> None:
    """Seeds, check-ins and results stay behind."""
    with changing(tournament_id, by=actor, undoable=True) as tournament:
        if not (originals := returning_entrants(earlier, tournament.organiser_id)):
            return
        if tournament.entrant_size != earlier.entrant_size:
            raise Refusal("has_entrants", _("With entrants on the list, you can't switch to or from pairs."))
        places.check_organiser_can_add(tournament, len(originals))
        copies = Entrant.objects.bulk_create(
            Entrant(tournament=tournament, name=each.name, club=each.club) for each in originals
        )
        members = Member.objects.bulk_create(
            Member(tournament=tournament, entrant=copy, user_id=member.user_id, name=member.name)
            for copy, original in zip(copies, originals, strict=True)
            for member in original.members.all()
        )
        if len(copies) == 1:
            log.record(tournament, actor, "added", entrant=copies[0].pk)
        else:
            log.record(tournament, actor, "added_many", count=len(copies))
        notify(
            [each.user_id for each in members if each.user_id and each.user_id != (actor and actor.pk)],
            "entered_again",
            about=Subject.PLACE.of(tournament.pk),
            url=tournament.get_absolute_url(),
            facts={"tournament": tournament.name, "start": tournament.starts_at.timestamp()},
            due_at=tournament.starts_at,
        )
