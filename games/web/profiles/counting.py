"""Brings the totals in line with finished matches, after the move that ended them."""

import logging
from collections import Counter
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.matches.models import Match, Seat
from games.matches.output import log
from games.ratings.models import Result
from games.rules.errors import RuleError
from games.web.profiles.models import Appearance, Rivalry, Totals, Uncounted

logger = logging.getLogger(__name__)

SET_ASIDE_FOR = timedelta(hours=1)


def count_later(match_ids: Iterable[str]) -> None:
    Uncounted.objects.bulk_create(Uncounted(match_id=match_id) for match_id in match_ids)


def count_waiting(*, limit: int | None = None) -> None:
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


def count(match_id: str) -> None:
    """Leave a finished match in the totals once, or not at all if it is void. Safe to repeat."""
    match = Match.objects.filter(pk=match_id, status=Match.Status.FINISHED).first()
    if match is None:
        return
    tallies = match.rules.tally(match.options, log.replay(match))
    seats = {seat.user_id: seat for seat in match.seated if seat.user_id}
    with transaction.atomic():
        # A user's row guards all their totals. Taken in id order and before the match, against deadlocks.
        users = list(User.objects.select_for_update(no_key=True).filter(pk__in=seats).order_by("pk"))
        if not Match.objects.select_for_update(no_key=True).filter(pk=match.pk).exists():
            return  # It was deleted meanwhile.
        counted = {each.user_id: each for each in Appearance.objects.filter(match=match)}
        void = Result.objects.filter(key=match.pk, void=True).exists()
        for user in users:
            seat = seats[user.pk]
            if void and (appearance := counted.get(user.pk)):
                _add(match, seat, appearance, times=-1)
                appearance.delete()
            elif not (void or user.is_deleted or user.pk in counted):
                _add(match, seat, _appear(match, seat, tallies[seat.number]), times=1)


def _appear(match: Match, seat: Seat, counts: Counter[str]) -> Appearance:
    assert seat.user_id
    assert match.finished_at
    return Appearance.objects.create(
        user_id=seat.user_id,
        match=match,
        ladder=match.rules.ladder(match.options),
        ranked=match.ranked,
        private=match.private,
        finished_at=match.finished_at,
        won=seat.place == 1 and not seat.left,
        counts=dict(counts),
    )


def _add(match: Match, seat: Seat, appearance: Appearance, *, times: int) -> None:
    totals, _ = Totals.objects.get_or_create(
        user_id=appearance.user_id,
        ladder=appearance.ladder,
        ranked=appearance.ranked,
        private=appearance.private,
    )
    totals.wins += times * appearance.won
    totals.losses += times * (not appearance.won)
    change = Counter({name: times * amount for name, amount in appearance.counts.items()})
    totals.counts = dict(Counter(totals.counts) + change)
    totals.save()

    for other in match.seated:
        if other.user_id is None or match.side_of(other.number) == match.side_of(seat.number):
            continue
        for with_private in (True,) if appearance.private else (True, False):
            rivalry, _ = Rivalry.objects.get_or_create(
                user_id=appearance.user_id, rival_id=other.user_id, with_private=with_private
            )
            rivalry.matches += times
            rivalry.wins += times * (_standing(seat) < _standing(other))
            rivalry.losses += times * (_standing(seat) > _standing(other))
            rivalry.save()


def _standing(seat: Seat) -> tuple[bool, int]:
    """Less is better. A leaver is behind all who stayed, even if a partner went on to win."""
    assert seat.place
    return (True, 0) if seat.left else (False, seat.place)
