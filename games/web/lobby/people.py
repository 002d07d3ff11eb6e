"""Whom the lobby shows each reader: who is here now, and who else they might play by turns."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from accounts.models import Block, Follow, User
from accounts.presence import Member
from common.queries import fetch, listed
from games.web.lobby.club import Player

MAX_HERE = 8
#: While fewer are here, the list is made up to this with people who are away.
MIN_PEOPLE = 4

_FOLLOWS, _BLOCKS, _USERS = (model._meta.db_table for model in (Follow, Block, User))
#: A block has no name.
_TIES = f"""
    SELECT follower_id, followed_id, username, display_name, is_bot
        FROM {_FOLLOWS} JOIN {_USERS} ON {_USERS}.id = followed_id
        WHERE follower_id IN ({{0}}) AND is_active AND NOT is_sample
    UNION ALL SELECT blocker_id, blocked_id, '', '', FALSE FROM {_BLOCKS} WHERE blocker_id IN ({{0}})
    UNION ALL SELECT blocked_id, blocker_id, '', '', FALSE FROM {_BLOCKS} WHERE blocked_id IN ({{0}})
    ORDER BY 3
"""


@dataclass(slots=True)
class Ties:
    followed: dict[int, Member] = field(default_factory=dict)
    kept_apart: set[int] = field(default_factory=set)


class Person(NamedTuple):
    member: Member
    is_here: bool
    is_followed: bool


class People(NamedTuple):
    #: Besides the reader.
    count_here: int
    shown: tuple[Person, ...]


def ties_of(user_ids: Collection[int]) -> dict[int, Ties]:
    """In one query. Whoever has none is left out."""
    ties: dict[int, Ties] = defaultdict(Ties)
    for user_id, other, name, shown, is_bot in fetch(_TIES.format(listed(user_ids))) if user_ids else ():
        if name:
            ties[user_id].followed[other] = Member(other, name, shown, bool(is_bot))
        else:
            ties[user_id].kept_apart.add(other)
    return dict(ties)


def people_for(
    user_id: int | None, ties: Ties, here: Mapping[int, Member], recent: Iterable[Player]
) -> People:
    """Those who are here, with the followed first. Then the followed who are away, and `recent` players."""
    unseen = {user_id, *ties.kept_apart}
    followed = {pk: member for pk, member in ties.followed.items() if pk not in unseen}
    present = [member for pk, member in followed.items() if pk in here]
    present += islice((here[pk] for pk in here if pk not in unseen and pk not in followed), MAX_HERE)
    shown = {member.user_id: member for member in present[:MAX_HERE]}
    played = (
        Member(each.user_id, each.username, each.display_name, each.is_bot) for each in recent if each.user_id
    )
    for member in chain(followed.values(), played):
        if len(shown) >= MIN_PEOPLE:
            break
        if member.user_id not in unseen:
            shown.setdefault(member.user_id, member)
    return People(
        count_here=len(here) - sum(pk in here for pk in unseen),
        shown=tuple(Person(member, pk in here, pk in followed) for pk, member in shown.items()),
    )
