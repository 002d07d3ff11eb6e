"""Stores the ratings that follow from the results, a little at a time, while matches go on finishing.

A match that finishes meanwhile is rated from the old figures. It comes last in its ladder, so the rebuild
reaches it and puts it right.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal

from games.ratings.models import Ladder, Rating, RatingChange, Result
from games.ratings.replay import BATCH, LadderReplay, Replayed, ladder_names
from games.ratings.update_ratings import store_standings

#: Sent with `keys` and `void`, inside the transaction that voids those results or lets them count again.
results_voided = Signal()


class _OvertakenError(Exception):
    """A result was voided or restored since the replay began."""


@transaction.atomic
def set_void(keys: Collection[str], *, void: bool = True) -> int:
    """Void results, or let them count again, and say how many that changed. Their ladders are then behind."""
    results = Result.objects.filter(key__in=keys)
    for name in sorted(set(results.values_list("ladder", flat=True))):
        Ladder.lock(name)
    changing = dict(results.exclude(void=void).values_list("key", "ladder"))
    if changing:
        results.update(void=void)
        Ladder.objects.filter(name__in=set(changing.values())).update(revision=F("revision") + 1)
        results_voided.send(Result, keys=list(changing), void=void)
    return len(changing)


def ladders_behind() -> list[str]:
    return list(Ladder.objects.exclude(revision=F("rebuilt_revision")).values_list("name", flat=True))


def rebuild(ladders: Collection[str] | None = None) -> int:
    """Rebuild these ladders, or all, and say how many ratings changed. It is safe to stop and to repeat."""
    return sum(_rebuild_ladder(name) for name in (ladder_names() if ladders is None else ladders))


def _rebuild_ladder(name: str) -> int:
    while True:
        try:
            return _replay_and_store(Ladder.objects.get_or_create(name=name)[0])
        except _OvertakenError:
            continue


def _replay_and_store(ladder: Ladder) -> int:
    replay = LadderReplay(ladder.name)
    while not replay.at_the_end:
        if wrong := _wrong_changes(replay.advance()):
            with _locked(ladder):
                _correct(wrong)

    # Read with no lock: whoever finishes a match from here on turns up in the replay, and is added then.
    stored = {rating.user_id: rating.standing for rating in Rating.objects.filter(ladder=ladder.name)}
    pending = {
        user for user in {*stored, *replay.standings} if stored.get(user) != replay.standings.get(user)
    }
    changed: set[int] = set()
    while True:
        with _locked(ladder):
            wrong = _wrong_changes(replay.advance())
            _correct(wrong)
            pending |= {change.user_id for change, _ in wrong if change.user_id is not None}
            if not replay.at_the_end:
                continue
            users = set(sorted(pending)[:BATCH])
            changed |= _store_ratings(replay, users)
            pending -= users
            if not pending:
                Ladder.objects.filter(pk=ladder.pk).update(rebuilt_revision=ladder.revision)
                return len(changed)


@contextmanager
def _locked(ladder: Ladder) -> Iterator[None]:
    with transaction.atomic():
        if Ladder.lock(ladder.name).revision != ladder.revision:
            raise _OvertakenError
        yield


def _wrong_changes(replayed: list[Replayed]) -> list[Replayed]:
    return [
        (change, columns)
        for change, columns in replayed
        if any(getattr(change, name) != value for name, value in columns.items())
    ]


def _correct(wrong: list[Replayed]) -> None:
    for change, columns in wrong:
        RatingChange.objects.filter(pk=change.pk).update(**columns)


def _store_ratings(replay: LadderReplay, users: set[int]) -> set[int]:
    """Gives the users whose rating was not right already. One with no result that counts has none."""
    ratings = Rating.objects.filter(ladder=replay.ladder, user__in=users)
    stored = {rating.user_id: rating.standing for rating in ratings}
    wrong = {user for user in users if stored.get(user) != replay.standings.get(user)}
    ratings.filter(user__in=wrong - replay.standings.keys()).delete()
    store_standings(replay.ladder, {user: replay.standings[user] for user in wrong & replay.standings.keys()})
    return wrong
