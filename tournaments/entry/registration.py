"""Getting onto a tournament's list and off it: by oneself, or by name through an organiser."""

from collections.abc import Collection, Sequence
from typing import Protocol

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from common.refusals import Refusal
from tournaments.engine import control, log
from tournaments.engine.changes import changing, organising
from tournaments.entry import latecomers, names, places
from tournaments.models import Entrant, Invitation, Member, Tournament


class NewEntrant(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def members(self) -> Sequence[str]: ...
    @property
    def seed(self) -> int | None: ...
    @property
    def club(self) -> str | None: ...


def entrant_of(tournament: Tournament, user: User) -> Entrant | None:
    return Entrant.objects.filter(members__tournament=tournament, members__user=user).first()


def own_entrant(tournament: Tournament, user: User) -> Entrant:
    entrant = entrant_of(tournament, user)
    if entrant is None:
        raise Refusal("not_entered", _("You have not entered this tournament."))
    return entrant


def is_invited(tournament: Tournament, user_id: int | None, key: str) -> bool:
    return (
        not tournament.private
        or constant_time_compare(key, tournament.invitation)
        or tournament.is_run_by(user_id)
    )


def check_may_play(tournament: Tournament, user: User) -> None:
    if user.is_guest:
        raise Refusal("guest", _("Tournaments need an account."))
    if tournament.organiser_id in kept_apart(user.pk):
        raise Refusal("blocked", _("You can't enter: you and the organiser are kept apart by a block."))


def enter(*, tournament_id: str, user: User, key: str = "") -> Entrant:
    """In pairs, the entrant has no place until it has a partner. A second tap changes nothing."""
    with changing(tournament_id) as tournament:
        entrant = entrant_of(tournament, user)
        if entrant is None:
            entrant = _new_entrant(tournament, user, key)
        elif entrant.first_round or tournament.status not in places.UNDER_WAY:
            return entrant
        if entrant.members.count() == tournament.entrant_size:
            places.admit(tournament, entrant)
        return entrant


def _new_entrant(tournament: Tournament, user: User, key: str) -> Entrant:
    if tournament.status == Tournament.Status.DRAFT:
        raise Refusal("closed", _("Entries open when the tournament is published."))
    places.check_takes_entries(tournament)
    if not is_invited(tournament, user.pk, key):
        raise Refusal("uninvited", _("Entry is by invitation. Ask the organiser for the link."))
    check_may_play(tournament, user)
    if tournament.entrants.count() >= places.MAX_LISTED:
        raise Refusal("full", _("The waiting list is full too."))
    names.TakenNames(tournament).check(str(user), [str(user)])
    entrant = tournament.entrants.create(status=Entrant.Status.INCOMPLETE)
    entrant.members.create(tournament=tournament, user=user)
    return entrant


def check_in(*, tournament_id: str, user: User) -> None:
    """Either member checks a pair in. So may the waiting list, to take the places of those who don't."""
    with changing(tournament_id) as tournament:
        entrant = own_entrant(tournament, user)
        if not places.is_check_in_open(tournament):
            raise Refusal("closed", _("Check-in is not open."))
        entrant.checked_in = True
        entrant.save()


def withdraw(*, tournament_id: str, user: User) -> None:
    """Before the start it leaves no trace, and a partner with an account stays to look for another."""
    with changing(tournament_id) as tournament:
        entrant = own_entrant(tournament, user)
        if not entrant.first_round:
            if entrant.members.exclude(user=user).filter(user__isnull=False).exists():
                entrant.members.filter(user=user).delete()
                Invitation.objects.filter(entrant=entrant).delete()
                entrant.status, entrant.checked_in, entrant.seed = Entrant.Status.INCOMPLETE, False, None
                entrant.save()
            else:
                entrant.delete()
            places.move_up(tournament)
            return
    control.withdraw(entrant_id=entrant.pk, by=user)


def add_entrants(
    *, tournament_id: str, by: User, rows: Sequence[NewEntrant], answered: Collection[str] = ()
) -> list[Entrant]:
    """All of them get a place, or none is stored."""
    with organising(tournament_id, by) as tournament:
        check_room(tournament, len(rows))
        taken = names.TakenNames(tournament)
        questions = [question for row in rows for question in taken.questions(row.members)]
        for row in rows:
            check_row(tournament, row, taken)
            taken.add(name_of(row), row.members)
        questions += latecomers.consequences(tournament, list(map(name_of, rows)))
        names.check_answered(questions, answered)
        added = Entrant.objects.bulk_create(
            Entrant(
                tournament=tournament,
                name=names.own_name(row.name, row.members),
                club=row.club or "",
                seed=row.seed,
                checked_in=places.is_check_in_open(tournament),
            )
            for row in rows
        )
        Member.objects.bulk_create(
            Member(entrant=entrant, tournament=tournament, name=name)
            for entrant, row in zip(added, rows, strict=True)
            for name in row.members
        )
        if len(rows) == 1:
            log.record(tournament, by, "added", entrant=added[0].pk)
        else:
            log.record(tournament, by, "added_many", count=len(rows))
        if tournament.status in places.UNDER_WAY:
            latecomers.join(tournament, added, by)
        return added


def check_room(tournament: Tournament, count: int) -> None:
    if tournament.online:
        raise Refusal("online", _("Players enter an online tournament themselves. Send them its link."))
    places.check_organiser_can_add(tournament, count)


def check_row(tournament: Tournament, row: NewEntrant, taken: names.TakenNames) -> None:
    if not row.name or not all(row.members):
        raise Refusal("no_name", _("Every entrant needs a name."))
    if len(row.members) > tournament.entrant_size:
        message = _("“%(name)s” has too many players for this tournament.")
        raise Refusal("bad_members", message % {"name": row.name})
    for member in row.members:
        names.check_length(member, names.MAX_PERSON_NAME)
    names.check_length(names.own_name(row.name, row.members), names.MAX_ENTRANT_NAME)
    names.check_length(row.club or "", names.MAX_CLUB_NAME)
    tournament.check_not_barred(row.name, row.club or "", *row.members)
    taken.check(name_of(row), row.members)
    if tournament.status in places.BEFORE_THE_START:
        taken.check_seed(row.seed)


def name_of(row: NewEntrant) -> str:
    """What it will be called once it is stored."""
    return names.own_name(row.name, row.members) or " / ".join(row.members)
