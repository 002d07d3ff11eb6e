"""Works every rating out again from the stored results, and reports where the two differ."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import isclose
from operator import attrgetter

from games.ratings.maths import NEWCOMER, Player, Side, Skill, skills_after
from games.ratings.models import Rating, RatingChange, Result


@dataclass(slots=True)
class Standing:
    """A user on a ladder, as far as the replay has come."""

    skill: Skill = NEWCOMER
    matches: int = 0
    last_result: int = 0


Standings = defaultdict[tuple[int, str], Standing]


def stored_sides(key: str) -> list[Side] | None:
    """What `rate` was given for this key, or None if it has not been rated."""
    return _sides(RatingChange.objects.filter(result__key=key)) or None


def problems() -> Iterator[str]:
    standings: Standings = defaultdict(Standing)
    changes = RatingChange.objects.select_related("result").order_by("result_id")
    for result, its_changes in groupby(changes.iterator(), attrgetter("result")):
        yield from _replay(result, list(its_changes), standings)
    yield from _compare_ratings(standings)


def _replay(result: Result, changes: list[RatingChange], standings: Standings) -> Iterator[str]:
    sides = _sides(changes)
    if len(sides) < 2:
        yield f"Result {result.key} has only one side."
        return
    people = {c.seat: standings[c.user_id, result.ladder] for c in changes if c.user_id is not None}
    before = {c.seat: people[c.seat].skill if c.seat in people else c.before for c in changes}
    after = skills_after(sides, before, result.weight)
    for change in changes:
        old, new = before[change.seat], after[change.seat]
        shown = (change.shown_before, change.shown_after)
        if not (_same(change.before, old) and _same(change.after, new) and shown == (old.shown, new.shown)):
            yield (
                f"Result {result.key}, seat {change.seat}: the stored change ({change}) "
                f"does not follow from the results, which give {old.shown} → {new.shown}."
            )
    for seat, standing in people.items():
        standing.skill, standing.last_result = after[seat], result.pk
        standing.matches += 1


def _compare_ratings(standings: Standings) -> Iterator[str]:
    for rating in Rating.objects.select_related("user").iterator():
        standing = standings.pop((rating.user_id, rating.ladder), Standing())
        if _same(rating.skill, standing.skill) and rating.matches == standing.matches:
            continue
        # On a running site, a match may have finished since the results were read.
        since = Result.objects.filter(
            pk__gt=standing.last_result, ladder=rating.ladder, changes__user=rating.user
        )
        if not since.exists():
            yield (
                f"{rating.user} is rated {rating.shown} after {rating.matches} matches on {rating.ladder}, "
                f"but the results give {standing.skill.shown} after {standing.matches}."
            )
    for user_id, ladder in standings:
        yield f"User {user_id} has results on {ladder} but no rating."


def _sides(changes: Iterable[RatingChange]) -> list[Side]:
    ordered = sorted(changes, key=attrgetter("side", "seat"))
    return [
        Side(
            place=place,
            players=tuple(Player(seat=c.seat, user_id=c.user_id, bot=c.bot, left=c.left) for c in members),
        )
        for (_, place), members in groupby(ordered, attrgetter("side", "place"))
    ]


def _same(stored: Skill, replayed: Skill) -> bool:
    # Not ==, because the last digit of exp() can differ on the machine that a backup is restored to.
    return isclose(stored.mu, replayed.mu) and isclose(stored.sigma, replayed.sigma)
