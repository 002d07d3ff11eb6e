"""An entrant's line is where they stand in a bracket, the groups or the Berger tables: at first, by seed."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from tournaments.formats.clubs import Circle, parted
from tournaments.formats.knockout.seeding import bracket_order, bracket_size, snake
from tournaments.formats.pairing.schedule import Schedule
from tournaments.formats.snapshot import Format, Plan, Snapshot

#: How many of a bracket's first rounds mates are kept from meeting in.
_ROUNDS_APART = 4
#: One meeting of mates outweighs this many of the next lesser kind.
_WORSE = 1000


def has_lines(plan: Plan) -> bool:
    """Whether who meets whom is laid out at the start, rather than drawn afresh for each round."""
    return plan.table_size == 2 and plan.format not in (Format.SWISS, Format.LIVES)


def with_lines(event: Snapshot, order: Sequence[int]) -> Snapshot:
    lines = {entrant: line for line, entrant in enumerate(order, 1)}
    entrants = (
        replace(each, line=None if lines[each.id] == each.seed else lines[each.id]) for each in event.entrants
    )
    return replace(event, entrants=tuple(entrants))


def laid_out(event: Snapshot) -> Snapshot:
    """Before the first draw: by seed, but for club mates, who swap lines with seeds of their own rank."""
    if not (event.plan.clubs_apart and has_lines(event.plan)):
        return event
    if event.plan.format in (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT):
        return with_lines(event, _parted_in_a_bracket(event))
    return with_lines(event, _parted_in_groups(event))


def _parted_in_a_bracket(event: Snapshot) -> list[int]:
    """The ranks are seed 1, seed 2, 3 and 4, 5 to 8 and so on. Whoever is due a bye keeps it."""
    by_seed = [each.id for each in event.entrants]
    order = bracket_order(bracket_size(len(by_seed)))
    rows = {seed - 1: row for row, seed in enumerate(order)}
    rounds = range(1, _ROUNDS_APART + 1)
    circles = [
        {Circle(_WORSE ** (_ROUNDS_APART - number), rows[line] >> number) for number in rounds}
        for line in range(len(by_seed))
    ]
    ranks = [(line.bit_length(), line < len(order) - len(by_seed)) for line in range(len(by_seed))]
    return parted(event, by_seed, circles, lambda _, here, there: ranks[here] == ranks[there])


def _parted_in_groups(event: Snapshot) -> list[int]:
    """Each group keeps one seed from each pass of the deal. Mates left in one don't meet first."""
    by_seed = [each.id for each in event.entrants]
    groups = 1 if event.plan.format == Format.ROUND_ROBIN else ceil(len(by_seed) / event.plan.group_size)
    passes = {entrant: line // groups for line, entrant in enumerate(by_seed)}
    dealt = snake(range(len(by_seed)), groups)
    group_of = {line: number for number, group in enumerate(dealt) for line in group}
    circles = [{Circle(_WORSE, group_of[line])} for line in range(len(by_seed))]
    for group in dealt:
        for home, away in Schedule(len(group), matchdays=1).pairs(1):
            for line in (group[home], group[away]):
                circles[line].add(Circle(1, group[home]))

    def may_swap(holders: Sequence[int], here: int, there: int) -> bool:
        return group_of[here] == group_of[there] or passes[holders[here]] == passes[holders[there]]

    return parted(event, by_seed, circles, may_swap)
