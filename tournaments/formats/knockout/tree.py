"""Follows the results through a bracket of two-sided tables."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tournaments.formats.knockout.boxes import Box, Bracket, Column, Part, Seat
from tournaments.formats.knockout.layouts import GRAND_FINAL, RESET, Layer
from tournaments.formats.knockout.progress import Exit, Field, Progress
from tournaments.formats.snapshot import Table

#: A position's winner and loser. None is nobody.
Outcome = tuple[int | None, int | None]
#: The match for third place is played beside the final, and ranks below it.
_THIRD_PLACE_MERIT = -3


def follow(layers: Sequence[Layer], field: Field) -> Progress:
    """`layers` lists every position after those that feed it."""
    walk = _Walk(layers, field)
    columns: defaultdict[Part, list[Column]] = defaultdict(list)
    for layer in layers:
        if layer.slots == [RESET] and walk.reset_is_needless():
            continue
        boxes = tuple(
            walk.visit(layer, slot, pair) for slot, pair in zip(layer.slots, layer.pairs, strict=True)
        )
        columns[layer.part].append(Column(number=layer.number, title=layer.title, boxes=boxes))
    decider = next(layer for layer in reversed(layers) if layer.part is not Part.THIRD_PLACE).slots[0]
    if walk.reset_is_needless():
        decider = GRAND_FINAL
    if (champion := walk.outcomes.get(decider, (None,))[0]) is not None:
        del walk.progress.exits[champion]
    walk.progress.brackets = [Bracket(part, tuple(each)) for part, each in columns.items()]
    return walk.progress


class _Walk:
    def __init__(self, layers: Sequence[Layer], field: Field) -> None:
        self.field = field
        self.progress = Progress()
        self.drawn = {each.table.slot: each for each in field.drawn}
        self.outcomes: dict[str, Outcome] = {}
        self.unbeaten: int | None = None
        self.stages = {slot: layer.stage for layer in layers for slot in layer.slots}
        self.last_stage: defaultdict[int, int] = defaultdict(int)
        for each in field.drawn:
            for entrant in each.table.entrants:
                self.last_stage[entrant] = max(self.last_stage[entrant], self.stages.get(each.table.slot, 0))

    def reset_is_needless(self) -> bool:
        """Whether the grand final is over, other than by a first loss for the winners' champion."""
        if GRAND_FINAL not in self.outcomes:
            return False
        loser = self.outcomes[GRAND_FINAL][1]
        return loser is None or loser != self.unbeaten

    def visit(self, layer: Layer, slot: str, pair: Sequence[Seat]) -> Box:
        seats = [self._filled(seat) for seat in pair]
        came = [seat.entrant for seat in seats if seat.entrant is not None]
        if slot != RESET or came:
            self.progress.stages = max(self.progress.stages, layer.stage)
        if slot == GRAND_FINAL:
            self.unbeaten = seats[0].entrant
        for entrant in came:
            self._arrive(layer, slot, entrant)
        if any(seat.entrant is None and not seat.empty for seat in seats):
            self._record(layer, [each for each in came if each in self.field.gone], None)
            return Box(slot=slot, seats=tuple(seats))

        drawn = self.drawn.get(slot)
        if drawn and set(drawn.table.entrants) == set(came):
            self.progress.sound[slot] = layer.stage
            if drawn.table.places:
                winner, loser = self.field.finish(drawn.table)
                nobody_came = winner in self.field.forfeited(drawn.table)
                self.outcomes[slot] = (None, None) if nobody_came else (winner, loser)
        else:
            drawn = None
            if len(self.field.staying(came)) == 2:
                self.progress.ready[layer.stage].append(Table(entrants=tuple(came), slot=slot))
            else:
                self.outcomes[slot] = self._unopposed(came, layer.stage), None

        if slot in self.outcomes:
            through = self.outcomes[slot][0]
            self._record(layer, came, through, self.field.forfeited(drawn.table) if drawn else ())
            seats = [
                replace(seat, through=True) if through is not None and seat.entrant == through else seat
                for seat in seats
            ]
        if not drawn:
            return Box(slot=slot, seats=tuple(seats))
        seats.sort(key=lambda seat: seat.entrant != drawn.table.entrants[0])
        return Box(
            slot=slot,
            seats=tuple(seats),
            table=drawn.table,
            round_number=drawn.round_number,
            table_index=drawn.index,
        )

    def _arrive(self, layer: Layer, slot: str, entrant: int) -> None:
        self.progress.exits.pop(entrant, None)
        unbeaten = layer.part in (Part.MAIN, Part.WINNERS) or (
            slot == GRAND_FINAL and entrant == self.unbeaten
        )
        self.progress.headway[entrant] = (unbeaten, layer.stage)
        if layer.part is Part.THIRD_PLACE:
            self.progress.consoled[entrant] = Exit(layer.stage, _THIRD_PLACE_MERIT)

    def _filled(self, seat: Seat) -> Seat:
        if seat.source not in self.outcomes:
            return seat
        entrant = self.outcomes[seat.source][seat.source_place - 1]
        return Seat(
            entrant=entrant, empty=entrant is None, source=seat.source, source_place=seat.source_place
        )

    def _unopposed(self, came: list[int], stage: int) -> int | None:
        """Who has the bye. That can be someone who has withdrawn since, if they went on to play."""
        passed = self.field.staying(came) or [each for each in came if self.last_stage[each] > stage]
        return passed[0] if passed else None

    def _record(
        self, layer: Layer, entrants: list[int], winner: int | None, absent: Sequence[int] = ()
    ) -> None:
        """Ends their tournament here, until a later position takes them up."""
        for entrant in entrants:
            merit = (entrant == winner) - (entrant in absent)
            merit += _THIRD_PLACE_MERIT if layer.part is Part.THIRD_PLACE else 0
            self.progress.exits[entrant] = Exit(layer.stage, merit)
