"""A knockout at tables of three or more. Those who go on are seated afresh, so the tables stay even."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import ceil

from tournaments.formats.clubs import parted_tables
from tournaments.formats.knockout.boxes import Box, Bracket, Column, Part, Seat, Title
from tournaments.formats.knockout.layouts import slot_of
from tournaments.formats.knockout.progress import Drawn, Exit, Field, Progress
from tournaments.formats.knockout.seeding import snake
from tournaments.formats.snapshot import Plan, Snapshot, Table

FINAL = "F"
#: Each table's slot and entrants.
Dealt = list[tuple[str, tuple[int, ...]]]


def follow(event: Snapshot, field: Field) -> Progress:
    progress = Progress()
    columns: list[Column] = []
    # Those known to have reached the stage, and how many more will.
    arrived, awaited = {entrant: Seat(entrant=entrant) for entrant in field.seeds}, 0
    for number in count(1):
        progress.headway |= dict.fromkeys(arrived, (number,))
        stage = _Stage(number, event, field, progress)
        boxes = stage.seat(arrived, awaited)
        if not boxes:
            break
        last = boxes[0].slot.startswith(FINAL)
        columns.append(Column(number=number, title=Title.FINAL if last else Title.ROUND, boxes=tuple(boxes)))
        if last:
            break
        arrived, awaited = stage.through, stage.awaited
    progress.stages = len(columns)
    progress.brackets = [Bracket(Part.MAIN, tuple(columns))]
    return progress


def going_on(plan: Plan, slot: str, size: int) -> int:
    """Every table of two or more puts somebody out, so the field always shrinks."""
    return 1 if slot.startswith(FINAL) else max(1, min(plan.advancing, size - 1))


class _Stage:
    def __init__(self, number: int, event: Snapshot, field: Field, progress: Progress) -> None:
        self.number, self.event, self.field, self.progress = number, event, field, progress
        self.plan = event.plan
        self.final = f"{FINAL}{number}.1"
        self.through: dict[int, Seat] = {}
        self.awaited = 0

    def seat(self, arrived: dict[int, Seat], awaited: int) -> list[Box]:
        by_stage: defaultdict[int, list[Drawn]] = defaultdict(list)
        for each in self.field.drawn:
            by_stage[int(each.table.slot[1:].partition(".")[0])].append(each)
        staying = self.field.staying(sorted(arrived, key=self.field.seeds.__getitem__))
        sound = [
            each for each in by_stage[self.number] if self._is_sound(each.table, arrived, staying, awaited)
        ]
        seated = {entrant for each in sound for entrant in each.table.entrants}
        waiting = [entrant for entrant in staying if entrant not in seated]
        boxes = [self._drawn(each, arrived) for each in sound]

        passing = []
        if awaited:
            boxes += [
                self._to_come(slot, (Seat(),) * len(seats))
                for slot, seats in self._deal(range(len(waiting) + awaited), sound)
            ]
        elif len(waiting) > 1:
            for slot, entrants in self._parted(waiting, self._deal(waiting, sound)):
                self.progress.ready[self.number].append(Table(entrants=entrants, slot=slot))
                boxes.append(self._to_come(slot, tuple(arrived[entrant] for entrant in entrants)))
        elif sound:
            # Someone whom a correction brought back finds the stage's tables full.
            later = {
                entrant
                for number, tables in by_stage.items()
                if number > self.number
                for each in tables
                for entrant in each.table.entrants
            }
            passing = waiting or [
                entrant for entrant in arrived if entrant in later and entrant not in seated
            ]
            self.through |= {entrant: Seat(entrant=entrant) for entrant in passing}
        for entrant in arrived.keys() - {*seated, *waiting, *passing}:
            self.progress.exits[entrant] = Exit(self.number, -self.plan.table_size - 1)
        return sorted(boxes, key=lambda box: int(box.slot.partition(".")[2]))

    def _is_sound(self, table: Table, arrived: dict[int, Seat], staying: list[int], awaited: int) -> bool:
        if table.slot == self.final and (awaited or not set(staying) <= set(table.entrants)):
            return False
        return all(entrant in arrived for entrant in table.entrants)

    def _deal(self, waiting: Sequence[int], sound: list[Drawn]) -> Dealt:
        tables = snake(waiting, ceil(len(waiting) / self.plan.table_size))
        if len(tables) == 1 and not sound:
            return [(self.final, tables[0])]
        taken = {each.table.slot for each in sound}
        free = (slot for row in count(1) if (slot := slot_of(Part.MAIN, self.number, row)) not in taken)
        return [(next(free), table) for table in tables]

    def _parted(self, waiting: list[int], dealt: Dealt) -> Dealt:
        """Club mates swap with seeds of the same pass of the deal."""
        passes = {entrant: index // len(dealt) for index, entrant in enumerate(waiting)}
        slots, tables = zip(*dealt, strict=True)
        return list(zip(slots, parted_tables(self.event, tables, passes), strict=True))

    def _to_come(self, slot: str, seats: tuple[Seat, ...]) -> Box:
        self.awaited += going_on(self.plan, slot, len(seats))
        return Box(slot=slot, seats=seats)

    def _drawn(self, drawn: Drawn, arrived: dict[int, Seat]) -> Box:
        table = drawn.table
        self.progress.sound[table.slot] = self.number
        places = going_on(self.plan, table.slot, len(table.entrants))
        if table.places:
            for place, entrant in enumerate(self.field.finish(table), 1):
                if place <= places and entrant not in self.field.forfeited(table):
                    self.through[entrant] = Seat(entrant=entrant, source=table.slot, source_place=place)
                else:
                    self.progress.exits[entrant] = Exit(self.number, -place)
        else:
            self.awaited += places
        seats = tuple(
            replace(arrived[entrant], through=entrant in self.through) for entrant in table.entrants
        )
        return Box(
            slot=table.slot,
            seats=seats,
            table=table,
            round_number=drawn.round_number,
            table_index=drawn.index,
        )
