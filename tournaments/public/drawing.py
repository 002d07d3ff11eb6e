"""A bracket made ready for its page: names, captions, and what each unknown seat waits for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext
from django_stubs_ext import StrOrPromise

from tournaments.engine.sides import Side
from tournaments.formats.bracket import Box, Bracket, Seat
from tournaments.public import layout
from tournaments.reading.board import Board, Meeting
from tournaments.reading.listed import Listed
from tournaments.reading.stage_names import PARTS, title_of

#: A column with more boxes is left out at first, once it is decided: it would only stretch the rest.
MAX_BOXES_KEPT = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class DrawnSeat:
    entrant: Listed | None
    #: In a league's play-off, it is where they qualified.
    seed: int | None
    side: Side[Listed] | None
    through: bool
    awaits: str


@dataclass(frozen=True, slots=True, kw_only=True)
class DrawnBox:
    number: int
    #: The space between it and the box above.
    gap: int
    seats: list[DrawnSeat]
    meeting: Meeting | None


@dataclass(frozen=True, slots=True, kw_only=True)
class DrawnColumn:
    title: StrOrPromise
    boxes: list[DrawnBox]
    #: The lines that lead to it.
    lines: str
    is_current: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Drawing:
    part: str
    title: StrOrPromise
    height: int
    columns: list[DrawnColumn]
    #: The columns that it can start from, each with its index, and the one that it does start from.
    starts: list[tuple[int, StrOrPromise]]
    start: int

    @property
    def overruled(self) -> list[Meeting]:
        meetings = (box.meeting for column in self.columns for box in column.boxes)
        return [meeting for meeting in meetings if meeting and meeting.overruled]


def drawings(board: Board, starts: Mapping[str, object]) -> list[Drawing]:
    """`starts` may name, for each part, the index of the first column to draw."""
    brackets = board.reckoning.brackets
    artist = _Artist(board, brackets)
    drawn = (artist.draw(bracket, starts.get(bracket.part)) for bracket in brackets)
    return [drawing for drawing in drawn if drawing]


def _is_bye(box: Box) -> bool:
    return box.table is None and sum(not seat.empty for seat in box.seats) <= 1


def _is_decided(boxes: Sequence[Box]) -> bool:
    return all(box.table and box.table.places for box in boxes)


class _Artist:
    def __init__(self, board: Board, brackets: Sequence[Bracket]) -> None:
        self.board = board
        self.boxes = {box.slot: box for each in brackets for column in each.columns for box in column.boxes}
        played = (slot for slot, box in self.boxes.items() if not _is_bye(box))
        self.numbers = {slot: number for number, slot in enumerate(played, 1)}

    def draw(self, bracket: Bracket, wanted: object) -> Drawing | None:
        titled = [
            (title_of(column), boxes)
            for column in bracket.columns
            if (boxes := [box for box in column.boxes if not _is_bye(box)])
        ]
        if not titled:
            return None
        last = len(titled) - 1
        current = next((index for index, (_, boxes) in enumerate(titled) if not _is_decided(boxes)), last)
        short = next((index for index, (_, boxes) in enumerate(titled) if len(boxes) <= MAX_BOXES_KEPT), last)
        is_long = any(len(boxes) > MAX_BOXES_KEPT for _, boxes in titled)
        start = next((index for index in range(last + 1) if str(index) == wanted), min(current, short))
        columns = [boxes for _, boxes in titled[start:]]
        tops = layout.tops_of(columns)
        return Drawing(
            part=bracket.part,
            title=PARTS[bracket.part],
            height=max(tops[box.slot] + layout.height_of(box) for boxes in columns for box in boxes),
            columns=[
                DrawnColumn(
                    title=title,
                    boxes=self._boxes(boxes, tops),
                    lines=layout.lines_between(columns[index - 1], boxes, tops) if index else "",
                    is_current=start + index == current,
                )
                for index, (title, boxes) in enumerate(titled[start:])
            ],
            starts=[(index, title) for index, (title, _) in enumerate(titled[:-1])] if is_long else [],
            start=start,
        )

    def _boxes(self, boxes: Sequence[Box], tops: dict[str, int]) -> list[DrawnBox]:
        drawn, floor = [], 0
        for box in sorted(boxes, key=lambda box: tops[box.slot]):
            meeting = None
            if box.round_number is not None and box.table_index is not None:
                meeting = self.board.meeting(box.round_number, box.table_index)
            seats = [self._seat(seat, meeting) for seat in box.seats]
            gap = tops[box.slot] - floor
            drawn.append(DrawnBox(number=self.numbers[box.slot], gap=gap, seats=seats, meeting=meeting))
            floor = tops[box.slot] + layout.height_of(box)
        return drawn

    def _seat(self, seat: Seat, meeting: Meeting | None) -> DrawnSeat:
        if seat.entrant is None:
            return DrawnSeat(entrant=None, seed=None, side=None, through=False, awaits=self._awaits(seat))
        side = meeting.side_of(seat.entrant) if meeting else None
        entrant, qualifiers = self.board.entrants[seat.entrant], self.board.reckoning.qualifiers
        seed = qualifiers.index(entrant.pk) + 1 if qualifiers else entrant.seed
        return DrawnSeat(entrant=entrant, seed=seed, side=side, through=seat.through, awaits="")

    def _awaits(self, seat: Seat) -> str:
        if seat.empty or not seat.source:
            return ""
        source = self.boxes.get(seat.source)
        if source is None:
            return gettext("No. %(place)s of group %(group)s") % {
                "place": seat.source_place,
                "group": seat.source,
            }
        if _is_bye(source):
            return "".join(self._awaits(each) for each in source.seats)
        values = {"place": seat.source_place, "box": self.numbers[source.slot]}
        if self.board.event.plan.table_size > 2:
            return gettext("No. %(place)s of #%(box)s") % values
        return (
            gettext("Winner of #%(box)s") if seat.source_place == 1 else gettext("Loser of #%(box)s")
        ) % values
