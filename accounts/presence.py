"""Who is here now, and which pages they have in sight.

Each web process keeps a roll of its open pages in the cache, where any process can read it. A roll that
is lost is soon written again, and until then its users count as away.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from django.core.cache import cache

from accounts.models import User
from accounts.names import fold
from common.cache import for_seconds
from common.queries import fetch_among

#: Each user who is here, with the paths of the pages that they have in sight.
Roll = Mapping[int, tuple[str, ...]]

SECONDS_BETWEEN_ROLLS = 15
#: So long after a process dies, its users are away.
SECONDS_KEPT = 40
SECONDS_LISTED = 4

_PROCESSES = "presence"
_LISTED = f"""SELECT id, username, display_name, is_bot FROM {User._meta.db_table}
    WHERE is_active AND NOT is_guest AND NOT hides_presence AND id IN"""


class Member(NamedTuple):
    user_id: int
    username: str
    display_name: str
    is_bot: bool

    @property
    def name(self) -> str:
        return self.display_name or self.username


def here_now() -> set[int]:
    """The ids of all who have a page open. It includes guests and those who hide, unlike `listed_here`."""
    return set().union(*_rolls())


@for_seconds(SECONDS_LISTED)
def listed_here() -> dict[int, Member]:
    """Those who may be shown as here, by id and in the order of their names. Blocks are the caller's job."""
    rows = sorted(fetch_among(_LISTED, here_now()), key=lambda row: fold(row[2] or row[1]))
    return {pk: Member(pk, username, shown, bool(is_bot)) for pk, username, shown, is_bot in rows}


def set_hidden(user: User, *, hidden: bool) -> None:
    User.objects.filter(pk=user.pk).update(hides_presence=hidden)
    listed_here.forget()


def is_looking(user_id: int, url: str) -> bool:
    """Whether the user has this page open and in sight. Only the address's path counts."""
    path = urlsplit(url).path
    return any(path in roll.get(user_id, ()) for roll in _rolls())


def publish(process: str, roll: Roll) -> None:
    """If two processes sign the list at once, the one that is left off signs again with its next roll."""
    cache.set(_key(process), roll, SECONDS_KEPT)
    if process not in (listed := cache.get(_PROCESSES, ())):
        alive = [other for other in listed if cache.get(_key(other)) is not None]
        cache.set(_PROCESSES, [*alive, process], None)


def _rolls() -> Iterator[Roll]:
    return (cache.get(_key(process), {}) for process in cache.get(_PROCESSES, ()))


def _key(process: str) -> str:
    return f"presence:{process}"
