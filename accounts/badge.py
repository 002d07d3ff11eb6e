"""The number on the installed app's icon. A higher part says what it counts, with `@counter`."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping

Counting = Callable[[Collection[int]], Mapping[int, int]]

_counters: list[Counting] = []


def counter(count: Counting) -> Counting:
    """For a function that counts what waits for each of some users, in one query."""
    _counters.append(count)
    return count


def badge_counts(user_ids: Collection[int]) -> dict[int, int]:
    """Whoever has nothing waiting is left out."""
    return dict(sum((Counter(count(user_ids)) for count in _counters), Counter[int]()))
