"""What organisers do to the entrants on their list."""

from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from tournaments.engine import log
from tournaments.engine.changes import organising
from tournaments.entry import latecomers, names, places
from tournaments.models import Entrant, Tournament


def remove(*, tournament_id: str, by: User, entrant_id: int) -> None:
    with organising(tournament_id, by) as tournament:
        entrant = _outside_the_field(tournament, entrant_id)
        users = [member.user_id for member in entrant.members.all() if member.user_id]
        log.record(tournament, by, "removed", name=str(entrant), users=users)
        entrant.delete()
        places.move_up(tournament)


def set_checked_in(*, tournament_id: str, by: User, entrant_id: int, checked_in: bool) -> None:
    with organising(tournament_id, by) as tournament:
        entrant = _outside_the_field(tournament, entrant_id)
        if entrant.checked_in != checked_in:
            entrant.checked_in = checked_in
            entrant.save()
            act = "checked_in" if checked_in else "checked_out"
            log.record(tournament, by, act, entrant=entrant.pk)


def set_seed(*, tournament_id: str, by: User, entrant_id: int, seed: int | None) -> None:
    """Whoever had that number gets this entrant's old one."""
    with organising(tournament_id, by) as tournament:
        entrant = _outside_the_field(tournament, entrant_id)
        if tournament.status not in places.BEFORE_THE_START:
            raise Refusal("started", _("The seeds were fixed at the start."))
        if seed == entrant.seed:
            return
        if seed:
            tournament.entrants.filter(seed=seed).update(seed=entrant.seed)
        entrant.seed = seed
        entrant.save()
        act = "seeded" if seed else "unseeded"
        log.record(tournament, by, act, entrant=entrant.pk, seed=seed)


def let_in(*, tournament_id: str, by: User, entrant_id: int, answered: Collection[str] = ()) -> None:
    """A late entry for someone whom the start left out."""
    with organising(tournament_id, by) as tournament:
        entrant = _outside_the_field(tournament, entrant_id)
        if tournament.status not in places.UNDER_WAY or entrant.status == Entrant.Status.INCOMPLETE:
            raise Refusal("not_late", _("Only a complete entrant whom the start left out can be let in."))
        places.check_organiser_can_add(tournament, 1)
        names.check_answered(latecomers.consequences(tournament, [str(entrant)]), answered)
        log.record(tournament, by, "added", entrant=entrant.pk)
        latecomers.join(tournament, [entrant], by)


def rename(
    *,
    tournament_id: str,
    by: User,
    entrant_id: int,
    name: str,
    players: Mapping[int, str],
    answered: Collection[str] = (),
) -> None:
    """`players` are names by member id. Users and bots keep theirs. A blank `name` means the players'."""
    with organising(tournament_id, by) as tournament:
        entrant = _listed(tournament, entrant_id)
        called, before = str(entrant), names.players_of(entrant)
        had_own_name = names.own_name(entrant.name, before)
        retyped = []
        for member in entrant.members.filter(pk__in=players, user=None, bot=""):
            if (new := players[member.pk]) != member.name:
                log.record(tournament, by, "renamed", name=member.name, new_name=new, users=[])
                member.name = new
                member.save()
                retyped.append(member)
        entrant.name = names.own_name(names.own_name(name, before), names.players_of(entrant))
        entrant.save()
        names.check_changed(entrant, retyped, answered)
        if entrant.name != had_own_name:
            users = [member.user_id for member in entrant.members.all() if member.user_id]
            log.record(tournament, by, "renamed", name=called, new_name=str(entrant), users=users)


def _listed(tournament: Tournament, entrant_id: int) -> Entrant:
    entrant = tournament.entrants.filter(pk=entrant_id).first()
    if entrant is None:
        raise Refusal("not_found", _("That entrant is not on the list any more."))
    return entrant


def _outside_the_field(tournament: Tournament, entrant_id: int) -> Entrant:
    entrant = _listed(tournament, entrant_id)
    if entrant.first_round:
        raise Refusal("started", _("That entrant is in the draw already."))
    return entrant
