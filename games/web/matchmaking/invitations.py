"""Asking someone by name to play now, as an opponent or as a partner, and their answer."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import Q
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from common.ratelimit import MINUTE, Rate
from common.refusals import Refusal
from common.types import Json
from games.matches.setup import offer
from games.matches.setup.entitlement import check_may_sit, check_not_playing_ranked
from games.matches.setup.seating import create_match
from games.web.matchmaking import notifications, queueing, queues
from games.web.matchmaking.invitees import check_may_meet, player_named
from games.web.matchmaking.models import Invitation, InvitationQuerySet, Ticket, queue_lock

OPEN_FOR = timedelta(minutes=2)


def describe_limits() -> str:
    text = _(
        "An invitation lasts %(open)s minutes. In %(minutes)s minutes you can send %(all)s, "
        "and %(one)s to a player who doesn't accept."
    )
    return text % {
        "open": OPEN_FOR.seconds // MINUTE,
        "minutes": INVITATIONS.seconds // MINUTE,
        "all": INVITATIONS.limit,
        "one": UNACCEPTED_BY_ONE_PLAYER.limit,
    }


_TOO_MANY = format_lazy(
    "{} {}", gettext_lazy("That is too many invitations for now."), lazy(describe_limits, str)()
)
INVITATIONS = Rate("invitations", 10, 10 * MINUTE, _TOO_MANY, code="too_many")
UNACCEPTED_BY_ONE_PLAYER = replace(INVITATIONS, times=3)


def challenge(*, sender: User, name: str, game: str, ranked: bool) -> Invitation:
    recipient = player_named(name, asking=sender)
    return _send(Invitation(sender=sender, recipient=recipient, game=game, ranked=ranked))


def ask_partner(*, sender: User, name: str, ladder: str) -> Invitation:
    game = queues.offered(ladder).game.name
    recipient = player_named(name, asking=sender)
    return _send(Invitation(sender=sender, recipient=recipient, game=game, ranked=True, ladder=ladder))


def accept(*, invitation_id: int, user: User) -> None:
    """Safe to repeat. One that has expired or been withdrawn stays as it is, and its page says so."""
    with queue_lock():
        invitation = _pending().filter(pk=invitation_id, recipient=user).first()
        if invitation is None:
            return
        sender = invitation.sender
        _check(invitation, asking=user, other=sender)
        if invitation.ladder:
            queueing.join_together(user=user, partner=sender, ladder=invitation.ladder)
        else:
            Ticket.objects.filter(user__in=[sender, user]).delete()
            invitation.match = create_match(
                game=invitation.game,
                options=_options(invitation),
                clock=offer.default_clock(),
                players=[sender, user],
                ranked=invitation.ranked,
                host=sender,
            )
        _answer(invitation, Invitation.Answer.ACCEPTED)
        withdraw(Q(sender=user))


def decline(*, invitation_id: int, user: User) -> None:
    """The recipient says no, or the sender takes it back."""
    with queue_lock():
        if invitation := _pending().filter(pk=invitation_id, recipient=user).first():
            _answer(invitation, Invitation.Answer.DECLINED)
        withdraw(Q(pk=invitation_id, sender=user))


def withdraw(which: Q) -> None:
    """The caller holds `queue_lock`."""
    for invitation in _pending().filter(which):
        _answer(invitation, Invitation.Answer.WITHDRAWN)


def _answer(invitation: Invitation, answer: Invitation.Answer) -> None:
    invitation.answer = answer
    invitation.save()
    if answer == Invitation.Answer.WITHDRAWN:
        notifications.take_back(invitation)
    elif not invitation.ladder:
        notifications.tell_of_answer(invitation, accepted=answer == Invitation.Answer.ACCEPTED)


def _pending() -> InvitationQuerySet:
    return Invitation.objects.live().pending()


def _send(invitation: Invitation) -> Invitation:
    """A user has one of these out at a time, so a new one replaces the last."""
    sender = invitation.sender
    with queue_lock():
        _check(invitation, asking=sender, other=invitation.recipient)
        terms = {
            name: getattr(invitation, name) for name in ("sender", "recipient", "game", "ranked", "ladder")
        }
        if same := _pending().filter(**terms).first():
            return same
        _check_rate(invitation)
        withdraw(Q(sender=sender))
        invitation.expires_at = invitation.sent_at + OPEN_FOR
        invitation.save()
        if not invitation.ladder:
            notifications.tell_of_challenge(invitation)
    return invitation


def _options(invitation: Invitation) -> Json:
    return offer.checked_options(invitation.game, {"seats": 2}, ranked=invitation.ranked)


def _check(invitation: Invitation, *, asking: User, other: User) -> None:
    """Run on sending and again on accepting. A refusal is worded for whoever is `asking`."""
    name = {"name": other}
    if not invitation.ladder:
        _options(invitation)
    elif not queues.offered(invitation.ladder).has_partners:
        raise Refusal("bad_options", _("This kind of match is not played in pairs."))
    check_may_meet(asking=asking, other=other, ranked=invitation.ranked)
    _check_free(invitation, asking)
    try:
        _check_free(invitation, other)
    except Refusal:
        raise Refusal("busy", _("%(name)s can't start a match right now.") % name) from None


def _check_free(invitation: Invitation, user: User) -> None:
    if invitation.ladder:
        queueing.check_may_queue(user)
    else:
        # Even a casual challenge would take a player away from a ranked table.
        check_not_playing_ranked(user)
        check_may_sit(user, ranked=invitation.ranked)


def _check_rate(invitation: Invitation) -> None:
    sent = Invitation.objects.live().filter(sender=invitation.sender)
    unaccepted = sent.filter(recipient=invitation.recipient).exclude(answer=Invitation.Answer.ACCEPTED)
    INVITATIONS.check_rows(sent, "sent_at")
    UNACCEPTED_BY_ONE_PLAYER.check_rows(unaccepted, "sent_at")
