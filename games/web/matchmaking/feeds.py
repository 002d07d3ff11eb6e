"""What those who wait are shown: the lobby's queues, one's own place, and the fate of invitations."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime
from functools import cache, partial
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from accounts.moderation.blocks import block_between
from common.feeds import Feed, Reader, draw, users_among
from common.queries import prepared
from games.matches.models import AnyClock, Match, Pace, Seat
from games.matches.output.describe import describe_clock, game_title
from games.web.matchmaking import penalties, queueing, queues
from games.web.matchmaking.models import Invitation, Ticket
from games.web.matchmaking.penalties import Wait
from games.web.matchmaking.queues import QUEUES
from games.web.matchmaking.slow_challenges import TOPIC
from games.web.matchmaking.tables import bots_are_busy


class Queues(NamedTuple):
    waiting: tuple[tuple[str, int], ...]
    has_account: bool
    must_wait: Wait | None


def _read_queues(readers: Collection[Reader]) -> dict[Reader, Queues]:
    counts = queueing.waiting_by_ladder()
    waiting = tuple((queue.name, counts[queue.name]) for queue in queues.on_offer())
    waits = penalties.waits_of(users_among(readers))
    shared = cache(partial(Queues, waiting))
    return {each: shared(each.args == ("member",), waits.get(each.user_id or 0)) for each in readers}


def _render_queues(state: Queues) -> str:
    ladders = [(QUEUES[name], waiting) for name, waiting in state.waiting]
    return draw("matchmaking/ladders.html", state._asdict() | {"ladders": ladders})


# The argument chooses between buttons, and gives no right to anything.
LOBBY_QUEUES = Feed(
    "queues", read=_read_queues, render=_render_queues, args="member|guest", topic="queue", pace=1
)


class Progress(NamedTuple):
    partner: str
    partner_is_away: bool
    waiting: int
    took_bots: bool
    bots_on_offer: bool
    bots_are_busy: bool
    others_took_bots: bool


def _read_progress(readers: Collection[Reader]) -> dict[Reader, Progress | None]:
    tickets = {ticket.user_id: ticket for ticket in Ticket.objects.select_related("partner__user")}
    present = list(Ticket.objects.present().values_list("ladder", "took_bots_at"))
    waiting = Counter(ladder for ladder, _ in present)
    boarding = {ladder for ladder, took_bots_at in present if took_bots_at}

    def progress(ticket: Ticket) -> Progress:
        offered = ticket.waited >= queueing.BOTS_AFTER
        return Progress(
            partner=str(ticket.partner.user) if ticket.partner else "",
            partner_is_away=ticket.partner is not None and not ticket.partner.is_present,
            waiting=waiting[ticket.ladder],
            took_bots=ticket.took_bots_at is not None,
            bots_on_offer=offered,
            bots_are_busy=offered and bots_are_busy(ticket),
            others_took_bots=offered and ticket.ladder in boarding,
        )

    return {each: progress(tickets[each.user_id]) if each.user_id in tickets else None for each in readers}


def _render_progress(progress: Progress | None) -> str:
    if progress is None:
        return _leading_to(f"{reverse('matchmaking:queue')}?over")
    return draw("matchmaking/progress.html", progress._asdict() | {"bots_after": queueing.BOTS_AFTER.seconds})


PLACE = Feed(
    "queue",
    read=_read_progress,
    render=_render_progress,
    attend=lambda readers: queueing.stay(users_among(readers)),
    pace=0.5,
)


def _read_invitations(readers: Collection[Reader]) -> dict[Reader, str]:
    """Nothing while it is pending, and then its address, where its page says what came of it."""
    found = Invitation.objects.in_bulk({int(reader.args[0]) for reader in readers})
    return {
        reader: "" if invitation.is_pending else invitation.get_absolute_url()
        for reader in readers
        if (invitation := found.get(int(reader.args[0])))
        and reader.user_id in (invitation.sender_id, invitation.recipient_id)
    }


def _leading_to(url: str) -> str:
    return format_html('<span data-go="{}"></span>', url) if url else ""


INVITATION = Feed(
    "invitation", read=_read_invitations, render=_leading_to, args=r"\d{1,18}", topic=f"queue {TOPIC}"
)


class Challenge(NamedTuple):
    """One that waits for days, as its sender or its recipient sees it."""

    #: An invitation's, or for a rematch that of the match at which it is offered.
    pk: int | str
    url: str
    is_sent: bool
    other: str
    game: str
    clock: AnyClock
    is_rematch: bool = False

    @property
    def terms(self) -> str:
        return f"{game_title(self.game)} · {describe_clock(self.clock)}"


@prepared
def _waiting_for_days(now: datetime, user_id: int | None) -> QuerySet[Any, Any]:
    """One user's, so that their page costs no more for other people's, or else everybody's."""
    whose = Q() if user_id is None else Q(sender=user_id) | Q(recipient=user_id)
    waiting = Invitation.objects.lasting().filter(whose, answer="", expires_at__gt=now)
    # A rematch has no invitation. Its host finds it among their own tables.
    asked = _asked_for_rematch().filter(Q() if user_id is None else Q(user=user_id))
    return waiting.values_list("pk", "sender", "recipient").union(
        asked.values_list(Value(0), "match__rematch__host", "user"), all=True
    )


def _asked_for_rematch() -> QuerySet[Seat]:
    """The seats, at a match that is over, of those for whom its slow or untimed rematch waits."""
    on_offer = Match.objects.filter(status=Match.Status.OPEN, pace__in=[Pace.SLOW, Pace.NONE])
    has_come = Seat.objects.filter(match=OuterRef("match__rematch"), user=OuterRef("user"))
    earlier = Match.objects.filter(rematch__in=on_offer)
    return Seat.objects.filter(~Exists(has_come), match__in=earlier, user__isnull=False).order_by()


def _read_challenges(readers: Collection[Reader]) -> dict[Reader, tuple[Challenge, ...]]:
    users, own = users_among(readers), defaultdict(list)
    rows = _waiting_for_days(timezone.now(), next(iter(users)) if len(users) == 1 else None)
    if keys := [pk for pk, *people in rows if pk and users.intersection(people)]:
        waiting = Invitation.objects.filter(pk__in=keys).exclude(block_between("sender", "recipient"))
        for each in waiting.select_related("sender", "recipient", "match").order_by("pk"):
            challenge = partial(Challenge, each.pk, each.get_absolute_url())
            terms = each.game, each.table.clock
            own[each.recipient_id].append(challenge(False, each.sender.marked_name, *terms))
            own[each.sender_id].append(challenge(True, each.recipient.marked_name, *terms))
    if asked := users.intersection(recipient for pk, _sender, recipient in rows if not pk):
        seats = _asked_for_rematch().filter(user__in=asked).select_related("match__rematch__host")
        for seat in seats.order_by("match__rematch__created_at"):
            if seat.user_id and (again := seat.match.rematch) and again.host:
                offer = again.host.marked_name, again.game, again.clock
                page = seat.match.get_absolute_url()
                own[seat.user_id].append(Challenge(seat.match_id, page, False, *offer, is_rematch=True))
    return {each: tuple(own[each.user_id or 0]) for each in readers}


def _render_challenges(challenges: tuple[Challenge, ...]) -> str:
    sent = [each for each in challenges if each.is_sent]
    received = [each for each in challenges if not each.is_sent]
    return draw("matchmaking/challenges.html", {"sent": sent, "received": received})


CHALLENGES = Feed(TOPIC, read=_read_challenges, render=_render_challenges)
