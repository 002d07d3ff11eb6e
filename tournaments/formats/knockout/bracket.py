"""What a page needs to draw a knockout: its brackets, with the tables still to come, and its groups."""

from tournaments.formats.knockout import draws
from tournaments.formats.knockout.boxes import Box, Bracket, Column, Part, Seat, Title
from tournaments.formats.knockout.groups import Groups
from tournaments.formats.snapshot import Format, Snapshot, Standing

__all__ = ["Box", "Bracket", "Column", "Part", "Seat", "Title", "brackets", "group_standings"]


def brackets(event: Snapshot) -> list[Bracket]:
    """Empty for a format that has no bracket."""
    return draws.progress_of(event).brackets if event.plan.format in draws.FORMATS else []


def group_standings(event: Snapshot) -> dict[str, list[Standing]]:
    """By the group's name. Empty for a format that has no groups."""
    return Groups(event).standings if event.plan.format == Format.GROUPS_KNOCKOUT else {}
