"""What a table or a round is called besides its number: "Semi-finals", "Group B"."""

from collections.abc import Iterable

from django.utils.translation import gettext, gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tournaments.formats.bracket import Column, Part, Title
from tournaments.formats.knockout.groups import is_group
from tournaments.formats.snapshot import Format, Round
from tournaments.reading.board import Board, Meeting

PARTS = {
    Part.MAIN: gettext_lazy("Bracket"),
    Part.WINNERS: gettext_lazy("Winners' bracket"),
    Part.LOSERS: gettext_lazy("Losers' bracket"),
    Part.GRAND_FINAL: gettext_lazy("Grand final"),
    Part.THIRD_PLACE: gettext_lazy("Third place"),
}
TITLES = {
    Title.QUARTER_FINALS: gettext_lazy("Quarter-finals"),
    Title.SEMI_FINALS: gettext_lazy("Semi-finals"),
    Title.FINAL: pgettext_lazy("round", "Final"),
    Title.RESET: gettext_lazy("Second final, if needed"),
    Title.THIRD_PLACE: gettext_lazy("Third place"),
}


def title_of(column: Column) -> StrOrPromise:
    return TITLES.get(column.title) or gettext("Round %(number)s") % {"number": column.number}


def is_at_groups(round_: Round) -> bool:
    return any(is_group(table.slot) for table in round_.tables)


def stage_of(board: Board, slot: str) -> str:
    """Of the table in this slot. Blank where the round's number says it all."""
    if is_group(slot):
        return gettext("Group %(name)s") % {"name": slot}
    if Column not in board.notes:
        board.notes[Column] = {
            box.slot: (bracket.part, column)
            for bracket in board.reckoning.brackets
            for column in bracket.columns
            for box in column.boxes
        }
    return _of_column(board, *board.notes[Column][slot]) if slot in board.notes[Column] else ""


def stage_of_round(board: Board, round_: Round) -> str:
    """Blank if its tables are at different stages of a double knockout, and so need a name each."""
    if is_at_groups(round_):
        return gettext("Group stage")
    names = list(dict.fromkeys(stage_of(board, table.slot) for table in round_.tables))
    if len(names) > 1 and board.event.plan.format == Format.DOUBLE_KNOCKOUT:
        return ""
    return " · ".join(filter(None, names))


def round_name(board: Board, round_: Round) -> str:
    """Its stage, or else its number."""
    return stage_of_round(board, round_) or numbered(board, round_.number)


def numbered(board: Board, number: int) -> str:
    words = gettext("Matchday %(number)s") if board.tournament.over_weeks else gettext("Round %(number)s")
    return words % {"number": number}


def captioned(board: Board, round_: Round, meetings: Iterable[Meeting]) -> list[tuple[Meeting, str]]:
    """Each with its stage, where the round's own name does not give it."""
    stage = stage_of_round(board, round_)
    named = ((meeting, stage_of(board, meeting.slot)) for meeting in meetings)
    return [(meeting, name if name != stage else "") for meeting, name in named]


def _of_column(board: Board, part: Part, column: Column) -> str:
    if part in (Part.WINNERS, Part.LOSERS):
        return f"{PARTS[part]} · {title_of(column)}" if column.title != Title.ROUND else str(PARTS[part])
    if part == Part.GRAND_FINAL:
        return gettext("Second final") if column.title == Title.RESET else str(PARTS[part])
    if column.title != Title.ROUND:
        return str(title_of(column))
    if len(column.boxes) == 8 and board.event.plan.table_size == 2:
        return gettext("Round of 16")
    return gettext("Knockout stage") if board.event.plan.format == Format.GROUPS_KNOCKOUT else ""
