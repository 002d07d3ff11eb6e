"""What calls a user to a table from any page of the site. Higher parts say what, with `@source`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from accounts.models import User


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice:
    text: str
    #: The page that it leads to, on which it is not shown.
    url: str
    #: Where to post a yes and a no. Without them the notice is a link to `url`.
    accept_url: str = ""
    decline_url: str = ""
    #: Go to `url` without asking. A tab does so once, and shows the link if its user comes back.
    #: Nobody is taken from a match that they are playing.
    at_once: bool = False


Source = Callable[[User], Iterable[Notice]]

_sources: list[Source] = []


def source(find: Source) -> Source:
    """Every open page asks every few seconds, so a source should cost one indexed query."""
    _sources.append(find)
    return find


def notices_for(user: User) -> list[Notice]:
    return [notice for find in _sources for notice in find(user)]
