"""What a page needs to draw a knockout: its brackets, with the tables still to come, and its groups."""

from dataclasses import replace

from tournaments.formats.knockout import draws
from tournaments.formats.knockout.boxes import Box, Bracket, Column, Part, Seat, Title
from tournaments.formats.knockout.groups import Groups
from tournaments.formats.league import League
from tournaments.formats.snapshot import Format, Snapshot, Standing
from tournaments.formats.standings.absence import absentees_last

__all__ = ["Box", "Bracket", "Column", "Part", "Seat", "Title", "brackets", "group_standings"]


def brackets(event: Snapshot) -> list[Bracket]:
    """Empty for a format that has no bracket, and for a league until its play-off is drawn."""
    if event.plan.format == Format.ROUND_ROBIN:
        league = League(event)
        play_off = league.play_off if league.is_at_play_off else None
        return list(map(_as_fed, brackets(play_off))) if play_off else []
    if event.plan.format not in draws.FORMATS:
        return []
    drawn = draws.progress_of(event).brackets
    last = (Part.MAIN, Part.GRAND_FINAL, Part.THIRD_PLACE)
    return [_as_awarded(each, event) if each.part in last and each.columns else each for each in drawn]


def _as_fed(bracket: Bracket) -> Bracket:
    """Seats keep the order of the boxes that feed them, whoever is at home, so that the tree holds still."""

    def box(each: Box) -> Box:
        return replace(each, seats=tuple(sorted(each.seats, key=lambda seat: seat.source)))

    columns = (replace(each, boxes=tuple(map(box, each.boxes))) for each in bracket.columns)
    return replace(bracket, columns=tuple(columns))


def _as_awarded(bracket: Bracket, event: Snapshot) -> Bracket:
    """Its last table is won as the standings say, so a disqualified winner's title passes on."""
    *earlier, column = bracket.columns
    if (bracket.part is Part.MAIN and column.title is not Title.FINAL) or not any(
        seat.through for seat in column.boxes[0].seats
    ):
        return bracket
    [box] = column.boxes
    disqualified = {each.id for each in event.entrants if each.disqualified}
    standings = absentees_last(event, draws.standings(event), waiting=True)
    order = [row.entrant for row in standings if row.entrant not in disqualified]
    if bracket.part is Part.THIRD_PLACE:
        order = [entrant for entrant in order if any(seat.entrant == entrant for seat in box.seats)]
    seats = tuple(replace(seat, through=seat.entrant in order[:1]) for seat in box.seats)
    return replace(bracket, columns=(*earlier, replace(column, boxes=(replace(box, seats=seats),))))


def group_standings(event: Snapshot) -> dict[str, list[Standing]]:
    """By the group's name. Empty for a format that has no groups."""
    return Groups(event).standings if event.plan.format == Format.GROUPS_KNOCKOUT else {}
