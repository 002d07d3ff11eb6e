"""Personal links: an organiser makes and revokes them, and a holder may claim the place for an account."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from common.refusals import Refusal
from tournaments.engine import log
from tournaments.engine.changes import changing, check_runs
from tournaments.entry import names
from tournaments.entry.registration import check_may_play, entrant_of
from tournaments.models import Entrant, Invitation, Member, PersonalLink, Tournament


def may_have_links(tournament: Tournament) -> QuerySet[Entrant]:
    """Those who have a place, and those who have left it but still have a link to revoke."""
    entrants = tournament.entrants
    return entrants.filter(status=Entrant.Status.ENTERED) | entrants.filter(link__isnull=False)


def make(*, tournament_id: str, by: User, entrant_id: int | None = None) -> None:
    """For one entrant, or for all. Whoever has a link keeps it."""
    with changing(tournament_id) as tournament:
        check_runs(tournament, by)
        if tournament.status == Tournament.Status.DRAFT:
            raise Refusal("closed", _("Publish the league or start it before you send its links."))
        lacking = may_have_links(tournament).filter(link=None)
        if entrant_id is not None:
            lacking = lacking.filter(pk=entrant_id)
        PersonalLink.objects.bulk_create(PersonalLink(entrant=entrant) for entrant in lacking)


def revoke(*, tournament_id: str, by: User, link_id: int) -> None:
    with changing(tournament_id) as tournament:
        check_runs(tournament, by)
        PersonalLink.objects.filter(pk=link_id, entrant__tournament=tournament).delete()


def claim(*, tournament_id: str, key: str, user: User, member_id: int | None) -> None:
    """The user becomes that member, or with None a player whom the list left unnamed."""
    with changing(tournament_id, by=user, undoable=True) as tournament:
        entrant = tournament.entrants.filter(link__key=key).first()
        if entrant is None:
            raise Refusal("not_found", _("This link no longer works"))
        if entrant_of(tournament, user) == entrant:
            return
        _check_may_claim(tournament, entrant, user)
        member = _unclaimed(tournament, entrant, member_id)
        name = member.name or str(entrant)
        if entrant.members.count() < tournament.entrant_size:  # What was listed may be the pair's name.
            entrant.name = str(entrant)
        else:
            entrant.name = names.own_name(entrant.name, names.players_of(entrant))
        entrant.save()
        member.user, member.claimed_name, member.name = user, member.name, ""
        member.save()
        names.check_changed(entrant, typed=(), answered=())
        Invitation.objects.filter(replaces=member).delete()
        log.record(tournament, user, "claimed", name=name, new_name=str(user), users=[user.pk])


def _check_may_claim(tournament: Tournament, entrant: Entrant, user: User) -> None:
    if tournament.status == Tournament.Status.CANCELLED:
        raise Refusal("over", _("This tournament is over."))
    check_may_play(tournament, user)
    if entrant_of(tournament, user):
        raise Refusal("name_taken", _("Your account already has another place in this league."))
    if kept_apart(user.pk) & set(entrant.members.values_list("user", flat=True)):
        raise Refusal("blocked", _("A block keeps these players apart."))


def _unclaimed(tournament: Tournament, entrant: Entrant, member_id: int | None) -> Member:
    if member_id is None and entrant.members.count() < tournament.entrant_size:
        return Member(entrant=entrant, tournament=tournament)
    if member_id and (member := entrant.members.filter(pk=member_id, user=None).first()):
        return member
    raise Refusal("gone", _("Another account has claimed that place. Speak to an organiser."))
