"""Feeds: the parts of pages that keep themselves up to date. An app declares its own in `feeds.py`.

A page shows one with `{% feed %}`, and `config/server/push/` sends it again whenever its state changes.

`read` gives every reader a small state, in one batch, and whoever it leaves out may not see the feed. Equal
states share one rendering for each language and zone, between sockets and pages.
"""

import hashlib
import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from channels.layers import get_channel_layer
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone, translation

State = TypeVar("State", bound=Hashable)

#: The channel layer's group on which each web process hears of changes.
GROUP = "feeds"
#: The topic of logging out and of suspensions.
CALLERS = "callers"
#: Stands for the CSRF token in what many share. Each page puts its own in its place.
NO_TOKEN = "pending"
MAX_CHARACTERS_KEPT = 8_000_000
MAX_USERS_NAMED = 100

FEEDS: dict[str, "Feed[Any]"] = {}


class Reader(NamedTuple):
    user_id: int | None
    args: tuple[str, ...] = ()


class Rendering(NamedTuple):
    html: str
    digest: str


@dataclass(eq=False)
class Feed(Generic[State]):
    name: str
    #: The state that each of these readers is to see, in a few queries for them all.
    #: Whoever is left out may not see the feed.
    read: Callable[[Collection[Reader]], Mapping[Reader, State]]
    #: A state's HTML, in the active language and zone. Equal states share it, so they must look the same.
    render: Callable[[State], str]
    #: What the arguments must match, joined by colons.
    args: str = ""
    #: What `changed` calls it, if not its name: one topic, or several with spaces between.
    topic: str = ""
    #: Changes that come within so many seconds are sent as one.
    pace: float = 0.25
    #: Before each read, it is given the readers whose pages have shown since the last that they are open.
    attend: Callable[[Collection[Reader]], None] | None = None
    _drawing: threading.Lock = field(default_factory=threading.Lock, init=False)

    def __post_init__(self) -> None:
        FEEDS[self.name] = self

    @property
    def topics(self) -> list[str]:
        return (self.topic or self.name).split()

    def takes(self, args: tuple[str, ...]) -> bool:
        return bool(re.fullmatch(self.args, ":".join(args), re.ASCII))

    def rendering(self, state: State) -> Rendering:
        key = (self, state, translation.get_language(), timezone.get_current_timezone_name())
        if known := renderings.get(key):
            return known
        with self._drawing:  # a crowd that comes at once waits for the first
            return renderings.get(key) or renderings.keep(key, self.render(state))

    def rendering_for(self, reader: Reader) -> Rendering | None:
        states = self.read([reader]) if self.takes(reader.args) else {}
        return self.rendering(states[reader]) if reader in states else None

    def html_for(self, reader: Reader) -> str | None:
        rendering = self.rendering_for(reader)
        return rendering.html if rendering else None


def changed(topic: str) -> None:
    """Have every web process read this topic's feeds once the transaction commits, not at its next check."""
    tell = partial(get_channel_layer().tell, GROUP, {"type": "changed", "topic": topic})
    if transaction.get_connection().in_atomic_block:
        transaction.on_commit(tell)
    else:
        tell()


def draw(template: str, context: Mapping[str, Any]) -> str:
    """Render a template for any number of readers, and so with no request. Indentation is dropped."""
    html = render_to_string(template, {"csrf_token": NO_TOKEN, **context})
    return "\n".join(filter(None, map(str.strip, html.split("\n"))))


def users_among(readers: Collection[Reader]) -> set[int]:
    return {reader.user_id for reader in readers if reader.user_id}


def naming(user_ids: Collection[int], user_field: str) -> Q:
    """Narrows a query to a few users' rows. To name a crowd costs more than to read everybody's."""
    return Q(**{f"{user_field}__in": user_ids}) if len(user_ids) <= MAX_USERS_NAMED else Q()


class Renderings:
    """The most recently used, up to a total size."""

    #: What one takes besides its text, so that empty ones count too.
    OVERHEAD = 1000

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Rendering] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Rendering | None:
        with self._lock:
            if rendering := self._kept.get(key):
                self._kept.move_to_end(key)
            return rendering

    def keep(self, key: Hashable, html: str) -> Rendering:
        rendering = Rendering(html, hashlib.sha256(html.encode()).hexdigest()[:16])
        with self._lock:
            self._kept[key] = rendering
            self._size += len(html) + self.OVERHEAD
            while self._size > MAX_CHARACTERS_KEPT:
                self._size -= len(self._kept.popitem(last=False)[1].html) + self.OVERHEAD
        return rendering

    def clear(self) -> None:
        with self._lock:
            self._kept.clear()
            self._size = 0


renderings = Renderings()
