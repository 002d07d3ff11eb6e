"""Tells the sides of a league's table what is asked of them, and its organisers of a dispute."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from enum import StrEnum, auto

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.notifications.inbox import notify, remove
from accounts.notifications.models import Notification
from common.types import Json
from tournaments.models import Arrangement, Entrant, Member, Place, ResultReport, Table, Tournament

#: Or halfway through a matchday that is shorter than twice this.
BEFORE_THE_DEADLINE = timedelta(days=2)
BEFORE_THE_TIME = timedelta(hours=2)
#: And to report, from an agreed time.
TIME_TO_PLAY = timedelta(hours=3)


class Topic(StrEnum):
    """What a table's notifications are about. A user has at most one unread for each."""

    TIME = auto()
    OFFER = auto()
    RESULT = auto()
    DISPUTE = auto()
    REMINDER = auto()

    def of(self, tournament_id: str, table_id: int) -> str:
        return f"tournament:{tournament_id}:{table_id}:{self}"


def time_proposed(tournament: Tournament, table: Table, *, to: int, at: datetime) -> None:
    drop(tournament, [table.pk], Topic.TIME)
    _tell(tournament, table, _users(to), "league_time", Topic.TIME, {"proposed": at.timestamp()}, due_at=at)


def time_agreed(tournament: Tournament, table: Table, by: User | None) -> None:
    assert table.agreed_at
    drop(tournament, [table.pk], Topic.TIME)
    users = [user for user in _users(*_sides(table)) if not (by and by.pk == user)]
    facts = {"agreed": table.agreed_at.timestamp()}
    _tell(tournament, table, users, "league_time", Topic.TIME, facts, due_at=table.agreed_at)


def time_declined(tournament: Tournament, table: Table, *, to: int | None, at: datetime) -> None:
    drop(tournament, [table.pk], Topic.TIME)
    if to:
        _tell(
            tournament, table, _users(to), "league_time", Topic.TIME, {"declined": at.timestamp()}, due_at=at
        )


def offered(tournament: Tournament, table: Table, *, to: int, until: datetime | None) -> None:
    """Only an offer to play live has an end."""
    drop(tournament, [table.pk], Topic.OFFER)
    facts = {"expires": until and until.timestamp()}
    _tell(tournament, table, _users(to), "league_offer", Topic.OFFER, facts, due_at=until)


def offer_declined(tournament: Tournament, table: Table, *, to: int | None) -> None:
    drop(tournament, [table.pk], Topic.OFFER)
    if to:
        _tell(tournament, table, _users(to), "league_offer", Topic.OFFER, {"declined": True})


def match_opened(tournament: Tournament, table: Table) -> None:
    drop(tournament, [table.pk], Topic.TIME, Topic.OFFER, Topic.REMINDER)


def reported(
    tournament: Tournament, table: Table, *, to: int, outcome: Json, stands_at: datetime | None
) -> None:
    drop(tournament, [table.pk], *Topic)
    sides = _sides(table)
    order = [sides.index(to), 1 - sides.index(to)]
    facts = {
        # The reader's side first.
        "places": [outcome["places"][side] for side in order],
        "scores": outcome["scores"] and [outcome["scores"][side] for side in order],
        "absent": [sides[side] in outcome["absent"] for side in order],
        "stands": stands_at and stands_at.timestamp(),
    }
    _tell(tournament, table, _users(to), "league_report", Topic.RESULT, facts, due_at=stands_at)


def report_taken_back(tournament: Tournament, table: Table) -> None:
    drop(tournament, [table.pk], Topic.RESULT, Topic.DISPUTE)


def disputed(tournament: Tournament, table: Table, *, to: int | None) -> None:
    """`to` is the side that was contradicted by the other. Nobody knows who sent a slip."""
    drop(tournament, [table.pk], *Topic)
    if to:
        _tell(tournament, table, _users(to), "league_report", Topic.RESULT, {"disputed": True})
    notify(
        [tournament.organiser_id, *tournament.co_organisers.values_list("pk", flat=True)],
        "league_dispute",
        about=Topic.DISPUTE.of(tournament.pk, table.pk),
        url=reverse("tournaments:desk", args=[tournament.pk]),
        facts=naming(tournament, table.round.number, table.slot),
    )


def remind(tournament: Tournament) -> list[datetime]:
    """Send the reminders that are due in a locked league. Gives the times of those to come."""
    now, later = timezone.now(), []
    for table in _still_to_play(tournament):
        sent = getattr(table, "arrangement", None) or Arrangement()
        if (deadline := table.deadline) and deadline > now and sent.reminded_of_deadline != deadline:
            span = deadline - (table.round.starts_at or table.round.drawn_at)
            due_at = deadline - min(BEFORE_THE_DEADLINE, span / 2)
            if table.agreed_at and table.agreed_at <= deadline:  # They have it in hand until then.
                due_at = max(due_at, table.agreed_at + TIME_TO_PLAY)
            if due_at > now:
                later.append(due_at)
            else:
                _remind(tournament, table, "deadline", deadline)
        if (agreed_at := table.agreed_at) and agreed_at > now and sent.reminded_of_time != agreed_at:
            if agreed_at - BEFORE_THE_TIME > now:
                later.append(agreed_at - BEFORE_THE_TIME)
            else:
                _remind(tournament, table, "time", agreed_at)
    return later


def _still_to_play(tournament: Tournament) -> QuerySet[Table]:
    """Of those with someone to tell."""
    tables = Table.objects.filter(
        Exists(seats_of_users().filter(table=OuterRef("pk"))),
        ~Exists(ResultReport.objects.filter(table=OuterRef("pk"))),
        round__tournament=tournament,
        decided_at=None,
        match=None,
    )
    return tables.select_related("round", "arrangement")


def _remind(tournament: Tournament, table: Table, of: str, at: datetime) -> None:
    Arrangement.objects.update_or_create(table=table, defaults={f"reminded_of_{of}": at})
    kind = "league_deadline" if of == "deadline" else "league_soon"
    _tell(tournament, table, _users(*_sides(table)), kind, Topic.REMINDER, {"at": at.timestamp()}, due_at=at)


def _tell(
    tournament: Tournament,
    table: Table,
    users: Iterable[int],
    kind: str,
    topic: Topic,
    facts: Json,
    due_at: datetime | None = None,
) -> None:
    """It has no sender, since a block must not hide a report that will stand."""
    notify(
        users,
        kind,
        about=topic.of(tournament.pk, table.pk),
        url=page_of(tournament, table.pk),
        facts=naming(tournament, table.round.number, table.slot) | facts,
        due_at=due_at,
    )


def naming(league: Tournament, round_number: int, slot: str) -> Json:
    """The facts that say which table a notification is about. Only the play-off's have a slot."""
    return {"tournament": league.name, "round": round_number, "play_off": bool(slot)}


def page_of(tournament: Tournament, table_id: int) -> str:
    return reverse("tournaments:fixture", args=[tournament.pk, table_id])


def drop(tournament: Tournament, table_ids: Collection[int], *topics: Topic) -> None:
    if table_ids:
        remove(about(tournament, table_ids, *topics))


def about(tournament: Tournament, table_ids: Collection[int], *topics: Topic) -> QuerySet[Notification]:
    return Notification.objects.filter(
        about__in=[each.of(tournament.pk, pk) for pk in table_ids for each in topics]
    )


def seats_of_users() -> QuerySet[Place]:
    return Place.objects.filter(entrant__status=Entrant.Status.ENTERED, entrant__members__user__isnull=False)


def _sides(table: Table) -> list[int]:
    return [place.entrant_id for place in table.places.all()]


def _users(*entrant_ids: int) -> list[int]:
    members = Member.objects.filter(entrant__in=entrant_ids, user__isnull=False)
    return list(members.values_list("user", flat=True))
