"""What organisers do to the entrants on their list."""

from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from tournaments.engine import log
from tournaments.engine.changes import organising
from tournaments.entry import places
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


def let_in(*, tournament_id: str, by: User, entrant_id: int) -> None:
    """A late entry for someone whom the start left out."""
    with organising(tournament_id, by) as tournament:
        entrant = _outside_the_field(tournament, entrant_id)
        if tournament.status not in places.UNDER_WAY or entrant.status == Entrant.Status.INCOMPLETE:
            raise Refusal("not_late", _("Only a complete entrant whom the start left out can be let in."))
        places.admit(tournament, entrant)
        log.record(tournament, by, "added", entrant=entrant.pk)


def _outside_the_field(tournament: Tournament, entrant_id: int) -> Entrant:
    entrant = tournament.entrants.filter(pk=entrant_id).first()
    if entrant is None:
        raise Refusal("not_found", _("That entrant is not on the list any more."))
    if entrant.first_round:
        raise Refusal("started", _("That entrant is in the draw already."))
    return entrant
