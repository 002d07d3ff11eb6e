"""An organiser's act goes ahead only on what their page showed.

A form carries the `fingerprint` of the facts that its act rests on. If one is new by the time it is sent, the
act is refused with that fact's sentence, and the page asks again.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.engine.changes import about_to_act, find
from tournaments.models import Tournament

#: Plain values, the same in every language, each with a sentence that states it. Only a new one is noticed,
#: so where it matters that something has gone, its absence or a count must be a fact too.
Facts = dict[Hashable, str]

MAX_TOLD = 4


def mark(value: Hashable) -> str:
    return sha256(repr(value).encode()).hexdigest()[:10]


def fingerprint(facts: Facts) -> str:
    return ".".join(map(mark, facts))


def require_seen(request: HttpRequest, facts: Facts) -> None:
    seen = set(request.POST.get("seen", "").split("."))
    if news := [sentence for value, sentence in facts.items() if mark(value) not in seen]:
        told = " ".join(news[:MAX_TOLD]) + (" …" if news[MAX_TOLD:] else "")
        raise Refusal("stale", _("Not done, because something has just changed. %(news)s") % {"news": told})


@contextmanager
def as_seen(
    request: HttpRequest, tournament: Tournament, facts_of: Callable[[Tournament], Facts]
) -> Iterator[None]:
    """Holds the tournament's lock, so that the facts still stand when the block acts on them."""
    about_to_act.send(Tournament, tournament_id=tournament.pk)  # A match that has just ended is news too.
    with transaction.atomic():
        locked = find(tournament.pk, Tournament.objects.select_for_update(no_key=True))
        require_seen(request, facts_of(locked))
        yield
