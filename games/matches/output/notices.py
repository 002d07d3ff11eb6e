"""What calls a user to a table from any page of the site. Higher parts say what, with `@source`."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from accounts.models import User


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice:
    text: str
    #: The page that it leads to, on which it is not shown.
    url: str
    #: Where to post a yes and a no. Without a yes the notice is a link to `url`, and without a no it closes.
    accept_url: str = ""
    accept_label: str = ""
    decline_url: str = ""
    #: Go to `url` without asking. A tab does so once, and shows the link if its user comes back.
    #: Nobody is taken from a match that they are playing.
    at_once: bool = False


#: Gives a row for each notice that is due to these users: the user's id, then facts. Others' are ignored.
Finder = Callable[[Collection[int]], Iterable[tuple[Any, ...]]]
Wording = Callable[..., Notice]
#: One user's notices, not yet in any language.
Due = tuple[tuple[Wording, tuple[Any, ...]], ...]

MAX_OF_A_KIND = 2

_sources: list[tuple[Finder, Wording]] = []


def source(find: Finder) -> Callable[[Wording], Wording]:
    """For a function that words a row's facts. `find` runs every few seconds, so it should be one query."""

    def register(wording: Wording) -> Wording:
        _sources.append((find, wording))
        return wording

    return register


def due_to(user_ids: Collection[int]) -> dict[int, Due]:
    due: dict[int, Due] = defaultdict(tuple)
    for find, wording in _sources:
        for user_id, *facts in find(user_ids):
            if user_id in user_ids and sum(kind is wording for kind, _ in due[user_id]) < MAX_OF_A_KIND:
                due[user_id] += ((wording, tuple(facts)),)
    return due


def worded(due: Due) -> list[Notice]:
    return [wording(*facts) for wording, facts in due]


def notices_for(user: User) -> list[Notice]:
    return worded(due_to({user.pk}).get(user.pk, ()))
