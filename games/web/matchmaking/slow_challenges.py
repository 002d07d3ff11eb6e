"""Challenges to slow and untimed matches, which wait for days and need nobody to be there.

Each has its table from the start, so that the sender can see the commitment and give their cut. The other
seat is kept for the recipient, who accepts by taking it. The table's lock guards the challenge.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.models.users import one_at_a_time
from common.feeds import changed
from common.ratelimit import DAY, Rate
from common.refusals import Refusal
from games.matches.models import AnyClock, Match, Seat
from games.matches.play.changes import locked, save_and_publish, unless_deleted
from games.matches.play.finish import call_off
from games.matches.setup import offer, seating
from games.matches.timing.deadlines import OPEN_FOR
from games.web.matchmaking import notifications
from games.web.matchmaking.invitees import check_may_meet, player_named
from games.web.matchmaking.models import Invitation

MAX_WAITING = 20
TOPIC = "challenges"


def describe_limits() -> str:
    text = _(
        "A challenge waits %(days)s days, and you can have %(waiting)s waiting. "
        "In a day you can send %(all)s, and %(one)s to a player who doesn't accept."
    )
    return text % {
        "days": OPEN_FOR.days,
        "waiting": MAX_WAITING,
        "all": CHALLENGES.limit,
        "one": UNACCEPTED_BY_ONE_PLAYER.limit,
    }


_TOO_MANY = format_lazy(
    "{} {}", gettext_lazy("That is too many challenges for now."), lazy(describe_limits, str)()
)
CHALLENGES = Rate("slow challenges", 50, DAY, _TOO_MANY, code="too_many")
UNACCEPTED_BY_ONE_PLAYER = replace(CHALLENGES, times=5)


def send(
    *, sender: User, name: str, game: str, ranked: bool, clock: AnyClock, target: int | None = None
) -> Invitation:
    """Safe to repeat: the same challenge to the same player is the one that is waiting already."""
    recipient = player_named(name, asking=sender)
    offer.checked_clock(clock)
    given = {"seats": 2} | ({"target": target} if target else {})
    options = offer.checked_options(game, given, ranked=ranked, pace=clock.pace)
    check_may_meet(asking=sender, other=recipient, ranked=ranked)
    terms = {"recipient": recipient, "game": game, "ranked": ranked, "pace": clock.pace}
    with one_at_a_time(sender):
        sent = Invitation.objects.lasting().filter(sender=sender)
        for same in sent.pending().filter(**terms).select_related("match"):
            if (same.table.rules.options(same.table.options), same.table.clock) == (options, clock):
                return same
        if sent.pending().count() >= MAX_WAITING:
            raise Refusal("too_many", str(_TOO_MANY))
        CHALLENGES.check_rows(sent, "sent_at")
        unaccepted = sent.filter(recipient=recipient).exclude(answer=Invitation.Answer.ACCEPTED)
        UNACCEPTED_BY_ONE_PLAYER.check_rows(unaccepted, "sent_at")
        # Private only until it is accepted, which keeps it out of the lobby.
        match = seating.create_match(
            game=game,
            options=options,
            clock=clock,
            players=[sender],
            ranked=ranked,
            private=True,
            host=sender,
        )
        challenge = Invitation.objects.create(
            sender=sender, match=match, expires_at=timezone.now() + OPEN_FOR, **terms
        )
        notifications.tell_of_challenge(challenge)
        changed(TOPIC)
    return challenge


def accept(*, challenge: Invitation, user: User) -> None:
    """Safe to repeat. One that has expired or been withdrawn stays as it is, and its page says so."""
    if challenge.is_pending and user == challenge.recipient:
        seating.join(match_id=challenge.table.pk, user=user)


def decline(*, challenge: Invitation, user: User) -> None:
    """The recipient says no, or the sender takes it back."""
    if not challenge.is_pending:
        return
    with _closing(challenge.table.pk) as was_open:
        if was_open and user == challenge.recipient:
            Invitation.objects.filter(pk=challenge.pk).update(answer=Invitation.Answer.DECLINED)
            notifications.tell_of_answer(challenge, accepted=False)


def close(which: Q) -> None:
    """Call off the tables of these unanswered challenges, once the caller's locks are gone."""
    waiting = Invitation.objects.lasting().filter(which, answer="", match__status=Match.Status.OPEN)
    match_ids = list(waiting.values_list("match", flat=True))

    def close_tables() -> None:
        for match_id in match_ids:
            with unless_deleted(), _closing(match_id):
                pass

    transaction.on_commit(close_tables, robust=True)


@contextmanager
def _closing(match_id: str) -> Iterator[bool]:
    """Says whether the table was still open, and keeps it locked."""
    with locked(match_id) as match:
        if was_open := match.status == Match.Status.OPEN:
            call_off(match, Match.Cause.UNACCEPTED)
            save_and_publish(match)
        yield was_open


def unanswered_at(match: Match) -> Invitation | None:
    return Invitation.objects.filter(match=match, answer="").select_related("sender", "recipient").first()


def note_accepted(challenge: Invitation, match: Match, seat: Seat) -> None:
    """Its recipient has just sat down at this locked table, which the caller then saves."""
    if not challenge.is_pending:
        raise Refusal("over", _("The invitation expired without an answer."))
    challenge.answer = Invitation.Answer.ACCEPTED
    challenge.save(update_fields=["answer"])
    match.private = False
    seat.came_by = ""  # as if given with the table, which then waits for nobody else if they leave
    seat.save(update_fields=["came_by"])
    notifications.tell_of_answer(challenge, accepted=True)
    changed(TOPIC)


def note_called_off(match: Match) -> None:
    """However its table came to close, a challenge goes with it. One that has expired stays so."""
    if challenge := unanswered_at(match):
        Invitation.objects.pending().filter(pk=challenge.pk).update(answer=Invitation.Answer.WITHDRAWN)
        notifications.take_back(challenge)
        changed(TOPIC)
