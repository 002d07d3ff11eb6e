"""Brings the totals in line with finished matches, after the move that ended them."""

import logging
import time
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import timedelta
from math import inf
from typing import TypeVar

from django.db import models, transaction
from django.utils import timezone

from accounts.models import User
from common import rows
from games.matches.models import Match, Seat
from games.matches.output import log
from games.ratings.models import Result
from games.rules.errors import RuleError
from games.web.profiles.models import Appearance, Rivalry, Totals, Uncounted

logger = logging.getLogger(__name__)

M = TypeVar("M", bound=models.Model)

SET_ASIDE_FOR = timedelta(hours=1)


def count_later(match_ids: Iterable[str]) -> None:
    Uncounted.objects.bulk_create(Uncounted(match_id=match_id) for match_id in match_ids)


def count_waiting(*, limit: int | None = None, seconds: float = inf) -> None:
    stop_at = time.monotonic() + seconds
    due = Uncounted.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for pk, match_id in due.values_list("pk", "match")[:limit]:
        entry = Uncounted.objects.filter(pk=pk)
        try:
            # Another worker may have got to it since the list was read.
            if entry.exists():
                count(match_id)
                entry.delete()
        except Exception as error:
            # Moves that don't replay are damaged data, which `tapete audit` explains better than a traceback.
            is_bug = not isinstance(error, RuleError)
            logger.error(
                "Counting match %s is set aside for %s: %s", match_id, SET_ASIDE_FOR, error, exc_info=is_bug
            )
            entry.update(due_at=timezone.now() + SET_ASIDE_FOR)
        if time.monotonic() > stop_at:
            return


def count(match_id: str) -> None:
    """Leave a finished match in the totals once, or not at all if it is void. Safe to repeat."""
    match = Match.objects.filter(pk=match_id, status=Match.Status.FINISHED).first()
    if match is None:
        return
    tallies = match.rules.tally(match.options, log.replay(match))
    seats = {seat.user_id: seat for seat in match.seated if seat.user_id}
    with transaction.atomic():
        # A user's row guards all their totals. Taken in id order and before the match, against deadlocks.
        locking = User.objects.select_for_update(no_key=True).filter(pk__in=seats).order_by("pk")
        users = list(locking.values_list("pk", "is_deleted"))
        if not Match.objects.select_for_update(no_key=True).filter(pk=match.pk).exists():
            return  # It was deleted meanwhile.
        counted = {each.user_id: each for each in Appearance.objects.filter(match=match)}
        void = Result.objects.filter(key=match.pk, void=True).exists()
        if void:
            _add(match, list(counted.values()), times=-1)
            Appearance.objects.filter(match=match).delete()
        else:
            new = [seats[user_id] for user_id, gone in users if not gone and user_id not in counted]
            appearances = [_appearance(match, seat, tallies[seat.number]) for seat in new]
            _add(match, Appearance.objects.bulk_create(appearances), times=1)


def _appearance(match: Match, seat: Seat, counts: Counter[str]) -> Appearance:
    assert seat.user_id
    assert match.finished_at
    return Appearance(
        user_id=seat.user_id,
        match=match,
        ladder=match.rules.ladder(match.options),
        ranked=match.ranked,
        private=match.private,
        finished_at=match.finished_at,
        won=seat.place == 1 and not seat.left,
        counts=dict(counts),
    )


def _add(match: Match, appearances: Sequence[Appearance], *, times: int) -> None:
    """For all of a match's players at once, since moves may be waiting for this transaction."""
    if appearances:
        _add_to_totals(appearances, times)
        _add_to_rivalries(match, appearances, times)


def _add_to_totals(appearances: Sequence[Appearance], times: int) -> None:
    kind = {name: getattr(appearances[0], name) for name in ("ladder", "ranked", "private")}
    stored = Totals.objects.filter(user__in=[each.user_id for each in appearances], **kind)
    by_user = {totals.user_id: totals for totals in stored}
    for appearance in appearances:
        totals = by_user.setdefault(appearance.user_id, Totals(user_id=appearance.user_id, **kind))
        totals.wins += times * appearance.won
        totals.losses += times * (not appearance.won)
        change = Counter({name: times * amount for name, amount in appearance.counts.items()})
        totals.counts = dict(Counter(totals.counts) + change)
    _store(Totals, by_user.values())


def _add_to_rivalries(match: Match, appearances: Sequence[Appearance], times: int) -> None:
    seats = {seat.user_id: seat for seat in match.seated if seat.user_id}
    meetings = [
        (appearance.user_id, rival_id, with_private)
        for appearance in appearances
        for rival_id, rival in seats.items()
        if match.side_of(rival.number) != match.side_of(seats[appearance.user_id].number)
        for with_private in ((True,) if appearance.private else (True, False))
    ]
    stored = Rivalry.objects.filter(user__in=seats, rival__in=seats)
    rivalries = {(each.user_id, each.rival_id, each.with_private): each for each in stored}
    for user_id, rival_id, with_private in meetings:
        first = Rivalry(user_id=user_id, rival_id=rival_id, with_private=with_private)
        rivalry = rivalries.setdefault((user_id, rival_id, with_private), first)
        own, theirs = _standing(seats[user_id]), _standing(seats[rival_id])
        rivalry.matches += times
        rivalry.wins += times * (own < theirs)
        rivalry.losses += times * (own > theirs)
    _store(Rivalry, rivalries.values())


def _store(model: type[M], instances: Collection[M]) -> None:
    rows.update([each for each in instances if each.pk])
    model._default_manager.bulk_create(each for each in instances if not each.pk)


def _standing(seat: Seat) -> tuple[bool, int]:
    """Less is better. A leaver is behind all who stayed, even if a partner went on to win."""
    assert seat.place
    return (True, 0) if seat.left else (False, seat.place)
