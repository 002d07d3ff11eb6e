"""The group stage: round robins played side by side, whose best go on to a knockout."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from math import ceil
from string import ascii_uppercase

from tournaments.formats.knockout.boxes import Seat
from tournaments.formats.knockout.seeding import qualifier_order, snake
from tournaments.formats.pairing import round_robin
from tournaments.formats.snapshot import Round, Snapshot, Standing, Table
from tournaments.formats.standings.absence import absentees_last


def is_group(slot: str) -> bool:
    return slot.isalpha()


def group_name(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    before, letter = divmod(index, len(ascii_uppercase))
    return (group_name(before - 1) if before else "") + ascii_uppercase[letter]


class Groups:
    def __init__(self, event: Snapshot) -> None:
        self.plan = event.plan
        self.rounds = [each for each in event.rounds if any(is_group(table.slot) for table in each.tables)]
        # Leaving during the knockout must not change the groups, since its draw follows from them.
        entrants = {
            each.id: replace(each, last_round=None, disqualified=False)
            if (each.last_round or 0) > len(self.rounds)
            else each
            for each in event.entrants
        }
        tables: defaultdict[tuple[str, int], list[Table]] = defaultdict(list)
        for each in self.rounds:
            for table in each.tables:
                tables[table.slot, each.number].append(table)
        dealt = snake(event.lined_up, ceil(len(entrants) / event.plan.group_size))
        self.gone = {each.id for each in entrants.values() if each.last_round is not None}
        self.events = {
            name: Snapshot(
                plan=event.plan,
                entrants=tuple(entrants[member] for member in members),
                rounds=tuple(
                    Round(number=each.number, tables=tuple(tables[name, each.number])) for each in self.rounds
                ),
            )
            for name, members in zip(map(group_name, range(len(dealt))), dealt, strict=True)
        }

    @cached_property
    def standings(self) -> dict[str, list[Standing]]:
        rows = {name: round_robin.standings(group) for name, group in self.events.items()}
        if self.plan.simple_league:
            return rows
        return {name: absentees_last(self.events[name], rows[name], waiting=not self.over) for name in rows}

    @cached_property
    def early_leavers(self) -> set[int]:
        return {entrant for group in self.events.values() for entrant in round_robin.early_leavers(group)}

    @cached_property
    def next_tables(self) -> list[Table]:
        draws = {name: round_robin.next_round(group) for name, group in self.events.items()}
        return [replace(table, slot=name) for name, draw in draws.items() if draw for table in draw.tables]

    @cached_property
    def over(self) -> bool:
        return not self.next_tables and all(table.places for each in self.rounds for table in each.tables)

    @property
    def rounds_expected(self) -> int:
        return len(self.rounds) if self.over else max(map(round_robin.rounds_expected, self.events.values()))

    def qualifiers(self) -> list[Seat]:
        """The knockout's seeds, named once every group is over. Whoever has left is passed over."""
        names = list(self.events)
        best = [
            [row.entrant for row in self.standings[name] if row.entrant not in self.gone][
                : self.plan.advancing
            ]
            for name in names
        ]
        return [
            Seat(
                entrant=best[group][place - 1] if self.over else None, source=names[group], source_place=place
            )
            for group, place in qualifier_order(tuple(map(len, best)))
        ]
