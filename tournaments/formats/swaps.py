"""Two entrants change places in the current round, and the rest of the event follows from that."""

from dataclasses import replace
from itertools import combinations

from games.rules.errors import RuleError
from games.rules.wording import gettext_noop
from tournaments.formats.knockout import draws
from tournaments.formats.knockout.groups import is_group
from tournaments.formats.lines import has_lines, with_lines
from tournaments.formats.pairing.meetings import meetings_of
from tournaments.formats.snapshot import Format, Snapshot, Table


class BadSwap(RuleError):
    """Two who can't change places."""


def swapped(event: Snapshot, one: int, other: int) -> Snapshot:
    """Each takes the other's seat or bye, and the other's line where the format has them."""
    _check(event, {one, other})
    *earlier, last = event.rounds
    met = meetings_of(replace(event, rounds=tuple(earlier)))

    def other_way(entrants: tuple[int, ...]) -> tuple[int, ...]:
        return tuple({one: other, other: one}.get(each, each) for each in entrants)

    def reseated(table: Table) -> Table:
        seated = other_way(table.entrants)
        if seated == table.entrants:
            return table
        again = not table.slot and any(met[first][second] for first, second in combinations(seated, 2))
        return replace(table, entrants=seated, remark="rematch" if again else "")

    if has_lines(event.plan):
        event = with_lines(event, other_way(tuple(event.lined_up)))
    last = replace(last, tables=tuple(map(reseated, last.tables)), byes=other_way(last.byes))
    return replace(event, rounds=(*earlier, last))


def movable(event: Snapshot) -> set[int]:
    """Those who are still to play in the current round, or have its bye, and whom the format lets move."""
    if not event.rounds or all(table.places for table in event.rounds[-1].tables):
        return set()
    return _waiting(event) - _bound(event)


def why_bound(event: Snapshot) -> BadSwap:
    """What keeps someone who has had a table where they are."""
    if event.plan.format == Format.ROUND_ROBIN or any(
        is_group(each.slot) for each in event.rounds[-1].tables
    ):
        return BadSwap(
            gettext_noop("Everyone meets each rival once, so nobody can be swapped after their first match.")
        )
    return BadSwap(
        gettext_noop(
            "The bracket follows from the results, so nobody can be swapped after their first match."
        )
    )


def _waiting(event: Snapshot) -> set[int]:
    last = event.rounds[-1]
    decided = {entrant for table in last.tables if table.places for entrant in table.entrants}
    return last.drawn - decided - {each.id for each in event.entrants if each.last_round is not None}


def _bound(event: Snapshot) -> set[int]:
    """Their line is part of a table that has been played."""
    earlier = event.rounds[:-1] if has_lines(event.plan) else ()
    return {entrant for each in earlier for table in each.tables for entrant in table.entrants}


def _check(event: Snapshot, both: set[int]) -> None:
    if len(both) < 2 or not event.rounds or not both <= _waiting(event):
        raise BadSwap(gettext_noop("Choose two entrants of this round whose tables have no result."))
    if both & _bound(event):
        raise why_bound(event)
    last = event.rounds[-1]
    if all(table.places for table in last.tables):
        raise BadSwap(gettext_noop("This round is over."))
    if any(both <= set(table.entrants) for table in last.tables):
        raise BadSwap(gettext_noop("Those two are at the same table."))
    if event.plan.format == Format.KNOCKOUT and event.plan.table_size > 2:
        # After a correction, one round can hold tables of two stages.
        stages = draws.progress_of(event).sound
        at = [stages[table.slot] for table in last.tables if both.intersection(table.entrants)]
        if len(at) < 2 or at[0] != at[1]:
            raise BadSwap(gettext_noop("Those two have not got equally far in the knockout."))
