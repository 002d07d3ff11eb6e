"""Completing a pair, and substitutes. A user joins an entrant only by accepting an invitation."""

from collections.abc import Collection
from itertools import count

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from common.refusals import Refusal
from games.bots.levels import levels_of
from tournaments.engine import log
from tournaments.engine.changes import changing, organising
from tournaments.entry import names, places
from tournaments.entry.registration import check_may_play, entrant_of, own_entrant
from tournaments.models import Entrant, Invitation, Member, PersonalLink, Tournament


def invite_partner(*, tournament_id: str, user: User, username: str) -> None:
    """Takes the place of any invitation that they sent before."""
    with changing(tournament_id) as tournament:
        _invite(tournament, _lacking_a_partner(tournament, user), user, username, replaces=None)


def name_partner(*, tournament_id: str, user: User, name: str, answered: Collection[str] = ()) -> None:
    """With real cards, a partner needs no account."""
    with changing(tournament_id) as tournament:
        entrant = _lacking_a_partner(tournament, user)
        _check_in_person(tournament)
        _settle(entrant.members.create(tournament=tournament, name=name), answered)
        places.admit(tournament, entrant)


def invite_substitute(*, tournament_id: str, by: User, member_id: int, username: str) -> None:
    with organising(tournament_id, by) as tournament:
        member = _replaceable(tournament, member_id)
        _invite(tournament, member.entrant, by, username, replaces=member)


def substitute_by_name(
    *, tournament_id: str, by: User, member_id: int, name: str, answered: Collection[str] = ()
) -> None:
    with organising(tournament_id, by) as tournament:
        _check_in_person(tournament)
        _replace(tournament, by, _replaceable(tournament, member_id), name=name, answered=answered)


def substitute_bot(*, tournament_id: str, by: User, member_id: int, level: str) -> None:
    with organising(tournament_id, by) as tournament:
        if level not in levels_of(tournament.game) or not tournament.online or tournament.rated:
            raise Refusal("bad_bots", _("Bots play only in casual online tournaments."))
        taken = set(tournament.members.values_list("name", flat=True))
        name = next(name for number in count(1) if (name := f"Bot {number}") not in taken)
        _replace(tournament, by, _replaceable(tournament, member_id), name=name, bot=level)


def accept(*, tournament_id: str, user: User, invitation_id: int) -> None:
    substituting = Invitation.objects.filter(pk=invitation_id, replaces__isnull=False).exists()
    with changing(tournament_id, undoable=substituting) as tournament:
        own = Invitation.objects.filter(entrant__tournament=tournament, recipient=user)
        invitation = own.filter(pk=invitation_id).first()
        if invitation is None:
            raise Refusal("gone", _("That invitation no longer stands."))
        entrant = invitation.entrant
        check_may_play(tournament, user)
        _check_can_join(tournament, entrant, invitation.sender, user)
        if lone := entrant_of(tournament, user):
            lone.delete()
        own.delete()
        if invitation.replaces_id:
            _replace(
                tournament, invitation.sender, _replaceable(tournament, invitation.replaces_id), user=user
            )
        else:
            _settle(entrant.members.create(tournament=tournament, user=user))
            places.admit(tournament, entrant)
        places.move_up(tournament)


def decline(*, tournament_id: str, user: User, invitation_id: int) -> None:
    own = Invitation.objects.filter(entrant__tournament=tournament_id, recipient=user, pk=invitation_id)
    if own.exists():
        with changing(tournament_id):
            own.delete()


def _lacking_a_partner(tournament: Tournament, user: User) -> Entrant:
    places.check_takes_entries(tournament)
    entrant = own_entrant(tournament, user)
    if entrant.status != Entrant.Status.INCOMPLETE:
        raise Refusal("complete", _("Your entry is complete already."))
    return entrant


def _replaceable(tournament: Tournament, member_id: int) -> Member:
    if tournament.status not in (*places.BEFORE_THE_START, *places.UNDER_WAY):
        raise Refusal("over", _("This tournament is over."))
    member = tournament.members.filter(pk=member_id).first()
    if member is None or member.entrant.last_round is not None:
        raise Refusal("not_found", _("That entrant is not on the list any more."))
    return member


def _check_in_person(tournament: Tournament) -> None:
    if tournament.online:
        raise Refusal("online", _("Online, every player needs an account."))


def _invite(
    tournament: Tournament, entrant: Entrant, sender: User, username: str, *, replaces: Member | None
) -> None:
    recipient = User.known_as(username).filter(is_active=True, is_guest=False).first()
    if recipient is None:
        raise Refusal("no_user", _("Nobody with an account is called “%(name)s”.") % {"name": username})
    if tournament.status == Tournament.Status.DRAFT:
        raise Refusal("closed", _("Entries open when the tournament is published."))
    _check_can_join(tournament, entrant, sender, recipient)
    Invitation.objects.filter(entrant=entrant).delete()
    Invitation.objects.create(entrant=entrant, sender=sender, recipient=recipient, replaces=replaces)


def _check_can_join(tournament: Tournament, entrant: Entrant, sender: User, user: User) -> None:
    """Someone who is on the list alone and without a place may give that entry up."""
    current = entrant_of(tournament, user)
    if current and (
        current == entrant
        or current.first_round
        or current.members.count() > 1
        or (current.status == Entrant.Status.ENTERED and tournament.status in places.BEFORE_THE_START)
    ):
        raise Refusal("name_taken", _("“%(name)s” is on the list already.") % {"name": user})
    if kept_apart(user.pk) & {sender.pk, *entrant.members.values_list("user", flat=True)}:
        raise Refusal("blocked", _("A block keeps these players apart."))


def _replace(
    tournament: Tournament,
    by: User,
    member: Member,
    *,
    user: User | None = None,
    name: str = "",
    bot: str = "",
    answered: Collection[str] = (),
) -> None:
    """The entrant keeps its results. A match that has been made keeps its players."""
    leaving, users = str(member), [each.pk for each in (member.user, user) if each]
    entrant = member.entrant
    entrant.name = names.own_name(entrant.name, names.players_of(entrant))
    entrant.save()
    member.user, member.name, member.bot, member.claimed_name = user, name, bot, ""
    member.save()
    _settle(member, answered)
    PersonalLink.objects.filter(entrant=entrant).delete()  # Whoever left may have it.
    log.record(tournament, by, "substituted", name=leaving, substitute=str(member), users=users)


def _settle(newcomer: Member, answered: Collection[str] = ()) -> None:
    typed = [] if newcomer.user or newcomer.bot else [newcomer]
    names.check_changed(newcomer.entrant, typed, answered)
    Invitation.objects.filter(entrant=newcomer.entrant).delete()
