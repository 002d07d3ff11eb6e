"""A block keeps two people apart, whichever of them made it."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Block, Follow, User
from accounts.models.users import one_at_a_time
from common.queries import fetch
from common.refusals import Refusal

MAX_BLOCKS = 200
#: Whoever is blocked can be a new guest a moment later, and nothing tells them from any other newcomer.
WARY_FOR = timedelta(hours=24)

_PAIRS = f"SELECT blocker_id, blocked_id FROM {Block._meta.db_table} WHERE blocker_id = %s OR blocked_id = %s"


def block(*, blocker: User, blocked: User) -> None:
    with one_at_a_time(blocker):
        if blocker.blocks.exclude(blocked=blocked).count() >= MAX_BLOCKS:
            message = _("You can block at most %(limit)s people. Unblock someone first.")
            raise Refusal("too_many", message % {"limit": MAX_BLOCKS})
        Block.objects.get_or_create(blocker=blocker, blocked=blocked)
        Follow.objects.filter(follower__in=[blocker, blocked], followed__in=[blocker, blocked]).delete()


def unblock(*, blocker: User, blocked_id: int) -> None:
    blocker.blocks.filter(blocked=blocked_id).delete()


def kept_apart(user_id: int) -> set[int]:
    """Everyone who blocks this user, or whom this user blocks."""
    return {other for pair in fetch(_PAIRS, user_id, user_id) for other in pair} - {user_id}


def kept_apart_from_each(user_ids: Collection[int]) -> defaultdict[int, set[int]]:
    """The same for many, in one query. Anybody else's set holds those of them that they are kept from."""
    apart = defaultdict(set)
    blocks = Block.objects.filter(Q(blocker__in=user_ids) | Q(blocked__in=user_ids))
    for one, other in blocks.values_list("blocker", "blocked"):
        apart[one].add(other)
        apart[other].add(one)
    return apart


def block_between(one: str, other: str) -> Exists:
    """The same, as a condition on a row's two fields that name users."""
    a, b = OuterRef(one), OuterRef(other)
    return Exists(Block.objects.filter(Q(blocker=a, blocked=b) | Q(blocker=b, blocked=a)))


def dodgeable(*, joined: Any, at: Any) -> QuerySet[Block]:
    """The blocks that a user who `joined` then may have been made to get round. Times or expressions."""
    return Block.objects.filter(created_at__lte=joined, created_at__gt=at - WARY_FOR)


def wary_of(user: User | None) -> QuerySet[Block]:
    """The blocks that this user may be getting round now. None is a visitor, who would be a new guest."""
    now = timezone.now()
    return dodgeable(joined=user.date_joined if user else now, at=now)
