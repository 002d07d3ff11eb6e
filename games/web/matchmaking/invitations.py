"""Asking someone by name, as an opponent or as a partner, and their answer."""

from dataclasses import replace
from datetime import timedelta

from django.db.models import Q
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from common.ratelimit import MINUTE, Rate
from common.refusals import Refusal
from common.types import Json
from games.matches.setup import offer
from games.matches.setup.entitlement import check_may_sit, check_not_playing_ranked
from games.matches.setup.seating import create_match
from games.web.matchmaking import queueing, queues
from games.web.matchmaking.models import Invitation, Ticket, queue_lock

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
    return _send(Invitation(sender=sender, recipient=_player_named(name), game=game, ranked=ranked))


def ask_partner(*, sender: User, name: str, ladder: str) -> Invitation:
    game = queues.offered(ladder).game.name
    return _send(
        Invitation(sender=sender, recipient=_player_named(name), game=game, ranked=True, ladder=ladder)
    )


def accept(*, invitation_id: int, user: User) -> None:
    """Safe to repeat. One that has expired or been withdrawn stays as it is, and its page says so."""
    with queue_lock():
        invitation = Invitation.objects.pending().filter(pk=invitation_id, recipient=user).first()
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
        invitation.answer = Invitation.Answer.ACCEPTED
        invitation.save()
        _withdraw(Q(sender=user))


def decline(*, invitation_id: int, user: User) -> None:
    """The recipient says no, or the sender takes it back."""
    with queue_lock():
        Invitation.objects.pending().filter(pk=invitation_id, recipient=user).update(
            answer=Invitation.Answer.DECLINED
        )
        _withdraw(Q(pk=invitation_id, sender=user))


def _send(invitation: Invitation) -> Invitation:
    """A user has one invitation out at a time, so a new one replaces the last."""
    sender = invitation.sender
    if sender == invitation.recipient:
        raise Refusal("yourself", _("That is your own name. Choose another player."))
    with queue_lock():
        _check(invitation, asking=sender, other=invitation.recipient)
        terms = {
            name: getattr(invitation, name) for name in ("sender", "recipient", "game", "ranked", "ladder")
        }
        if same := Invitation.objects.pending().filter(**terms).first():
            return same
        _check_rate(invitation)
        _withdraw(Q(sender=sender))
        invitation.expires_at = invitation.sent_at + OPEN_FOR
        invitation.save()
    return invitation


def _withdraw(which: Q) -> None:
    Invitation.objects.pending().filter(which).update(answer=Invitation.Answer.WITHDRAWN)


def _player_named(name: str) -> User:
    if user := User.named(name).filter(is_active=True).first():
        return user
    raise Refusal("not_found", _("No player is called “%(name)s”.") % {"name": name})


def _options(invitation: Invitation) -> Json:
    return offer.checked_options(invitation.game, {"seats": 2}, ranked=invitation.ranked)


def _check(invitation: Invitation, *, asking: User, other: User) -> None:
    """Run on sending and again on accepting. A refusal is worded for whoever is `asking`."""
    name = {"name": other}
    if not invitation.ladder:
        _options(invitation)
    elif not queues.offered(invitation.ladder).has_partners:
        raise Refusal("bad_options", _("This kind of match is not played in pairs."))
    if other.is_sample:
        raise Refusal("sample", _("%(name)s is a sample player, and can't answer.") % name)
    if not other.is_active or other.pk in kept_apart(asking.pk):
        raise Refusal("blocked", _("You can't play with %(name)s.") % name)
    if invitation.ranked and other.is_guest:
        raise Refusal("guest", _("%(name)s is a guest, and ranked matches need an account.") % name)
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
    sent = Invitation.objects.filter(sender=invitation.sender)
    unaccepted = sent.filter(recipient=invitation.recipient).exclude(answer=Invitation.Answer.ACCEPTED)
    INVITATIONS.check_rows(sent, "sent_at")
    UNACCEPTED_BY_ONE_PLAYER.check_rows(unaccepted, "sent_at")
