"""Who plays whom. Pure: the same parties and the same random source always give the same tables."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from random import Random

FIRST_WINDOW = 100
WIDENING_A_SECOND = 25
#: Where a ladder has tables of several sizes, how long the queue holds out for the largest.
GATHERING_SECONDS = 10
#: How long someone who took the bots is held, so that others who are waiting can come along.
BOARDING_SECONDS = 6
#: Bounds the search for each table.
NEAREST = 16

#: The seats of each side of a table.
Layout = Sequence[Sequence[int]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Party:
    """One user, or partners who must share a side."""

    users: tuple[int, ...]
    rating: float
    waited: float
    avoids: frozenset[int] = frozenset()
    #: Seconds since it accepted house bots, if it has.
    took_bots: float | None = None


#: A user in each seat, or None for a house bot.
Table = tuple[int | None, ...]


def window(waited: float) -> float:
    """How far apart two ratings may be, when the one who came first has waited this long."""
    return FIRST_WINDOW + WIDENING_A_SECOND * waited


def pair(parties: Collection[Party], layouts: Collection[Layout], random: Random) -> list[Table]:
    """Serve the longest wait first, with the nearest ratings that fill a table."""
    largest_first = sorted(layouts, key=_size, reverse=True)
    waiting = sorted(parties, key=lambda party: (-party.waited, party.users))
    tables = []
    for first in list(waiting):
        if first not in waiting:
            continue
        others = sorted(
            (party for party in waiting if party is not first and _may_meet(first, party)),
            key=lambda party: abs(party.rating - first.rating),
        )[:NEAREST]
        if found := _among_people(first, others, largest_first) or _with_bots(first, others, largest_first):
            group, layout = found
            tables.append(_seated(group, layout, random))
            waiting = [party for party in waiting if party not in group]
    return tables


def _among_people(
    first: Party, others: Sequence[Party], layouts: Sequence[Layout]
) -> tuple[list[Party], Layout] | None:
    for layout in layouts if first.waited >= GATHERING_SECONDS else layouts[:1]:
        for group in _groups([first], others, layout):
            if _heads(group) == _size(layout):
                return group, layout
    return None


def _with_bots(
    first: Party, others: Sequence[Party], layouts: Sequence[Layout]
) -> tuple[list[Party], Layout] | None:
    """The smallest table, with as many people as possible. Nobody gets a bot without having accepted."""
    willing = [party for party in others if party.took_bots is not None]
    if first.took_bots is None or (first.took_bots < BOARDING_SECONDS and len(willing) < len(others)):
        return None
    group = max(_groups([first], willing, layouts[-1]), key=_heads, default=None)
    return (group, layouts[-1]) if group else None


def _groups(group: list[Party], others: Sequence[Party], layout: Layout) -> Iterator[list[Party]]:
    """Every way to add some of `others` that fits the layout, the earliest of them first."""
    if _sides(group, layout) is None:
        return
    yield group
    for index, party in enumerate(others):
        if all(_may_meet(party, member) for member in group):
            yield from _groups([*group, party], others[index + 1 :], layout)


def _may_meet(one: Party, other: Party) -> bool:
    return (
        abs(one.rating - other.rating) <= window(max(one.waited, other.waited))
        and one.avoids.isdisjoint(other.users)
        and other.avoids.isdisjoint(one.users)
    )


def _sides(group: Sequence[Party], layout: Layout) -> list[list[Party]] | None:
    """Even sides: partners first, then each from the strongest down to the weakest side with room."""
    sides: list[list[Party]] = [[] for _ in layout]
    for party in sorted(group, key=lambda party: (len(party.users), party.rating), reverse=True):
        with_room = [
            side for side, seats in zip(sides, layout, strict=True) if _heads([*side, party]) <= len(seats)
        ]
        if not with_room:
            return None
        min(with_room, key=lambda side: sum(each.rating * len(each.users) for each in side)).append(party)
    return sides


def _seated(group: Sequence[Party], layout: Layout, random: Random) -> Table:
    """Sides draw for their seats, so that nobody can arrange to play after a friend."""
    drawn = random.sample(layout, len(layout))
    sides = _sides(group, drawn)
    assert sides
    users = {
        seat: user
        for side, seats in zip(sides, drawn, strict=True)
        for seat, user in zip(seats, (user for party in side for user in party.users), strict=False)
    }
    return tuple(users.get(seat) for seat in range(_size(layout)))


def _size(layout: Layout) -> int:
    return sum(map(len, layout))


def _heads(group: Sequence[Party]) -> int:
    return sum(len(party.users) for party in group)
