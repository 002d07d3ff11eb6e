"""Turns the tickets of those who are waiting into ranked matches."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from random import SystemRandom
from statistics import fmean

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Block
from games.bots.levels import levels_of
from games.matches.play.bot_capacity import can_serve_ranked
from games.matches.setup import offer
from games.matches.setup.entitlement import ranked_seats
from games.matches.setup.seating import create_match
from games.ratings.house import bot_skill
from games.ratings.maths import NEWCOMER
from games.ratings.models import Rating
from games.web.matchmaking import queues
from games.web.matchmaking.models import Lapse, Ticket, queue_lock
from games.web.matchmaking.pairing import Party, pair
from games.web.matchmaking.queues import RankedQueue


def seat_everyone() -> None:
    waited_for = set(Ticket.objects.values_list("ladder", flat=True))
    if not waited_for:
        return
    on_offer = queues.on_offer()
    with queue_lock():
        Ticket.objects.exclude(ladder__in=[queue.name for queue in on_offer]).delete()
        for queue in on_offer:
            if queue.name in waited_for:
                seat_ladder(queue)


def seat_ladder(queue: RankedQueue) -> None:
    """Start every match that can be made now. The caller holds `queue_lock`."""
    waiting = Ticket.objects.filter(ladder=queue.name)
    waiting.filter(_no_longer_free()).delete()
    tickets = list(waiting.present().select_related("user", "partner"))
    users = {ticket.user_id: ticket.user for ticket in tickets}
    ratings = _ratings(queue, users)
    busy_bots: set[str] = set()

    for table in pair(_parties(tickets, ratings), queue.layouts, SystemRandom()):
        people = [user_id for user_id in table if user_id]
        bot = _nearest_bot(queue, fmean(ratings[user_id] for user_id in people))
        if None in table and (bot in busy_bots or not can_serve_ranked(queue.game.name, bot)):
            busy_bots.add(bot)
            continue
        create_match(
            game=queue.game.name,
            options=offer.checked_options(queue.game.name, queue.tables[len(table)], ranked=True),
            clock=offer.default_clock(),
            players=[users[user_id] if user_id else bot for user_id in table],
            ranked=True,
        )
        waiting.filter(user__in=people).delete()


def bots_are_busy(ticket: Ticket) -> bool:
    """Whether the house bots that suit this ticket can't take another ranked table just now."""
    queue = queues.QUEUES[ticket.ladder]
    party = [ticket.user_id, ticket.partner.user_id] if ticket.partner else [ticket.user_id]
    return not can_serve_ranked(queue.game.name, _nearest_bot(queue, fmean(_ratings(queue, party).values())))


def _ratings(queue: RankedQueue, users: Collection[int]) -> dict[int, float]:
    rated = Rating.objects.filter(ladder=queue.name, user__in=users).values_list("user", "mu")
    return dict.fromkeys(users, NEWCOMER.mu) | dict(rated)


def _no_longer_free() -> Q:
    """What would have refused a ticket, had it happened before the ticket was given."""
    user, partner = OuterRef("user"), OuterRef("partner__user")
    return (
        Q(user__is_active=False)
        | Q(user__is_bot=True)
        | Q(Exists(ranked_seats().filter(user=user)))
        | Q(Exists(Lapse.objects.filter(user=user, wait_until__gt=timezone.now())))
        | Q(Exists(Block.objects.filter(blocker=user, blocked=partner)))
    )


def _parties(tickets: Sequence[Ticket], ratings: Mapping[int, float]) -> list[Party]:
    blocks = defaultdict(set)
    for blocker, blocked in Block.objects.filter(blocker__in=ratings).values_list("blocker", "blocked"):
        blocks[blocker].add(blocked)
    now, parties = timezone.now(), []
    for ticket in tickets:
        users = (ticket.user_id, ticket.partner.user_id) if ticket.partner else (ticket.user_id,)
        if ticket.user_id == min(users):  # one of two partners speaks for both
            parties.append(
                Party(
                    users=users,
                    rating=fmean(ratings[user] for user in users),
                    waited=(now - ticket.joined_at).total_seconds(),
                    avoids=frozenset(blocked for user in users for blocked in blocks[user]),
                    took_bots=(now - ticket.took_bots_at).total_seconds() if ticket.took_bots_at else None,
                )
            )
    return parties


def _nearest_bot(queue: RankedQueue, rating: float) -> str:
    return min(levels_of(queue.game.name), key=lambda level: abs(bot_skill(queue.name, level).mu - rating))
