"""How a match is locked, changed and announced. Every change is committed before anyone hears of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from common import feeds, rows
from common.background import enqueue
from common.queries import fetch
from common.refusals import Refusal
from games.matches.models import Match
from games.matches.output import news
from games.matches.output.publishing import publish
from games.matches.play.reading import read_matches
from games.matches.timing import deadlines, downtime
from games.rules.visibility import Event


def find(match_id: str) -> Match:
    if match := read_matches([match_id]).get(match_id):
        return match
    raise Refusal("not_found", _("There is no such match."))


@contextmanager
def locked(match_id: str) -> Iterator[Match]:
    downtime.follow_clock()
    with transaction.atomic():
        # The read comes after: a join that waited for the lock would give the seats as they were before.
        if connection.features.has_select_for_update:  # on SQLite, the transaction is the lock
            fetch(f"SELECT 1 FROM {Match._meta.db_table} WHERE id = %s FOR UPDATE", match_id)
        yield find(match_id)


@contextmanager
def locked_for(user_id: int | None, match_id: str) -> Iterator[Match]:
    """Someone with no seat can change nothing, and gets the match unlocked so that no player waits."""
    match = find(match_id)
    with locked(match_id) if match.seat_of(user_id) else nullcontext(match) as match:
        yield match


def save_and_publish(match: Match, events: Sequence[Event] = ()) -> None:
    """The last step of a change to a locked match, other than a move."""
    if match.status == Match.Status.OPEN:  # its wait runs from the last time that anyone came or went
        deadlines.wait_for_players(match, timezone.now())
    match.revision += 1
    rows.update([match])
    news.call_players(match)
    transaction.on_commit(partial(announce, match, events))
    feeds.changed("matches")


def announce(match: Match, events: Sequence[Event]) -> None:
    """The one step after any commit: tell the table, and have the site move if the turn is its own."""
    publish(match, events)
    if match.is_sites_turn:
        queue_site_turn(match)


def queue_site_turn(match: Match) -> None:
    enqueue("games.matches.tasks.play_site_turn", match.id, match.version)


def tell_earlier_table(match: Match) -> None:
    """If this match is a rematch, the table at which it was offered shows who waits at it."""

    def tell() -> None:
        for match_id in Match.objects.filter(rematch=match).values_list("pk", flat=True):
            with unless_deleted(), locked(match_id) as earlier:
                save_and_publish(earlier)

    # Afterwards, because the earlier match's lock comes before this one's.
    transaction.on_commit(tell, robust=True)


@contextmanager
def unless_deleted() -> Iterator[None]:
    """For work that nobody asked for, on a match that may have been deleted since it was read."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
