"""What players hear of challenges, and of people who sit down at their tables."""

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.notifications.inbox import clear, notify, remove
from accounts.notifications.kinds import Facts, kind
from accounts.notifications.models import Notification
from accounts.presence import is_looking
from games.matches.models import Match, Pace, Seat
from games.matches.output.describe import game_title
from games.web.matchmaking.models import Invitation


@kind("challenge", label=gettext_lazy("Someone challenges you"), can_wait=True, push=True, mail=True)
def challenge(facts: Facts) -> str:
    if facts.get("rematch"):
        text = _("%(name)s offers you a rematch of %(game)s.")
    elif facts["pace"] == Pace.LIVE:
        text = _("%(name)s challenges you to play %(game)s right now.")
    elif facts["pace"] == Pace.NONE:
        text = _("%(name)s challenges you to an untimed match of %(game)s.")
    elif facts["ranked"]:
        text = _("%(name)s challenges you to a ranked slow match of %(game)s.")
    else:
        text = _("%(name)s challenges you to a casual slow match of %(game)s.")
    return _filled(text, facts)


@kind(
    "challenge_answered",
    label=gettext_lazy("Your challenge is answered"),
    can_wait=True,
    push=True,
    mail=False,
)
def challenge_answered(facts: Facts) -> str:
    if facts["accepted"]:
        return _filled(_("%(name)s accepted your challenge to %(game)s."), facts)
    return _filled(_("%(name)s declined your challenge to %(game)s."), facts)


@kind("sat_down", label=gettext_lazy("Someone sits at your table"), can_wait=True, push=True, mail=False)
def sat_down(facts: Facts) -> str:
    return _filled(_("%(name)s sat down at your table of %(game)s."), facts)


def _filled(text: str, facts: Facts) -> str:
    return text % {"name": facts["sender"], "game": game_title(facts["game"])}


def _about(invitation: Invitation) -> str:
    return f"invitation:{invitation.pk}"


def tell_of_challenge(invitation: Invitation) -> None:
    notify(
        [invitation.recipient_id],
        "challenge",
        about=_about(invitation),
        url=invitation.get_absolute_url(),
        facts={name: getattr(invitation, name) for name in ("game", "ranked", "pace")},
        due_at=invitation.expires_at,
        sender_id=invitation.sender_id,
    )


def tell_of_answer(invitation: Invitation, *, accepted: bool) -> None:
    """Unless its sender is watching for it: a live one on its own page, and any other at its table."""
    take_back(invitation)
    watched = invitation.table if invitation.is_lasting else invitation
    if is_looking(invitation.sender_id, watched.get_absolute_url()):
        return
    notify(
        [invitation.sender_id],
        "challenge_answered",
        about=_about(invitation),
        # The invitation's own page is soon gone.
        url=invitation.table.get_absolute_url() if accepted else reverse("lobby:home"),
        facts={"game": invitation.game, "accepted": accepted},
        match_id=invitation.match_id if accepted else None,
        sender_id=invitation.recipient_id,
    )


def take_back(invitation: Invitation) -> None:
    clear(_about(invitation), kinds=["challenge"])


def forget_expired() -> None:
    expired = Invitation.objects.filter(answer="", expires_at__lte=timezone.now()).only("pk")
    remove(Notification.objects.filter(about__in=[_about(each) for each in expired], kind="challenge"))


def tell_of_rematch(earlier: Match, again: Match) -> None:
    """Whoever has left a slow or untimed table can't see the offer there."""
    notify(
        [seat.user_id for seat in earlier.seated if seat.user_id and seat.user_id != again.host_id],
        "challenge",
        about=_about_table(again),
        url=earlier.get_absolute_url(),
        facts={"game": again.game, "rematch": True},
        match_id=again.pk,
        due_at=again.due_at,
        sender_id=again.host_id,
    )


def tell_host(match: Match, seat: Seat) -> None:
    """Unless they are at the table, and see it for themselves."""
    if not match.is_live:
        clear(_about_table(match), user_ids=[seat.user_id or 0], kinds=["challenge"])
    host = match.seat_of(match.host_id)
    if host and host.user_id and not host.present:
        notify(
            [host.user_id],
            "sat_down",
            about=_about_table(match),
            url=match.get_absolute_url(),
            facts={"game": match.game},
            match_id=match.pk,
            due_at=match.due_at if match.is_live else None,
            sender_id=seat.user_id,
        )


def forget_table(match: Match) -> None:
    clear(_about_table(match), kinds=["challenge", "sat_down"])


def _about_table(match: Match) -> str:
    """Not the match itself, or the first turn would replace the news of who came."""
    return f"table:{match.pk}"
