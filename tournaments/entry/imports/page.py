"""A preview as its page shows it: the columns, one page of rows, and each check where it applies."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

from django.core.paginator import Paginator

from tournaments.entry.imports.entrants import Listed
from tournaments.entry.imports.mapping import Role
from tournaments.entry.imports.outcome import Check, outcome_of
from tournaments.entry.imports.previews import Preview
from tournaments.entry.imports.sheet import MAX_CELL, SheetRow, excerpt
from tournaments.models import Tournament

ROWS_A_PAGE = 50
_SAMPLES = 3
_ONLY_FOR_PAIRS = (Role.PARTNER, Role.PARTNER_SURNAME, Role.TEAM)


@dataclass(frozen=True, slots=True)
class ShownColumn:
    index: int
    title: str
    role: Role
    choices: list[Role]
    samples: list[str]
    checks: list[Check]


@dataclass(frozen=True, slots=True)
class ShownRow:
    number: int
    dropped: bool
    entrant: Listed | None
    #: Shown where there is no entrant.
    text: str
    #: Each used column's index, role and text, to be edited.
    cells: list[tuple[int, Role, str]]
    checks: list[Check]


def page_of(tournament: Tournament, preview: Preview, number: str | None) -> dict[str, Any]:
    outcome = outcome_of(tournament, preview)
    pairs = tournament.entrant_size > 1
    page = Paginator(preview.grid, ROWS_A_PAGE).get_page(number)
    entrants = {entrant.row: entrant for entrant in outcome.entrants}
    rows = [_row(preview, row, entrants.get(row.number), outcome.checks) for row in page]
    of_no_row = [check for check in outcome.checks if check.row is None]
    return {
        "preview": preview,
        "outcome": outcome,
        "pairs": pairs,
        "checks": [check for check in of_no_row if check.column is None],
        "columns": _columns(preview, of_no_row, pairs=pairs),
        "page": page,
        "rows": rows,
        "questions": [check.key for row in rows for check in row.checks if check.is_question],
        "next_check": _address(preview, outcome.checks[0], page.number) if outcome.checks else "",
        "longest_cell": MAX_CELL,
    }


def _columns(preview: Preview, checks: list[Check], *, pairs: bool) -> list[ShownColumn]:
    kept = [row for row in preview.grid if row.number not in preview.mapping.dropped] or preview.grid
    columns = []
    for index, role in enumerate(preview.mapping.roles):
        filled = filter(None, (preview.cell(row, index) for row in kept))
        samples = [excerpt(cell) for cell in islice(filled, _SAMPLES)]
        choices = [each for each in Role if pairs or each == role or each not in _ONLY_FOR_PAIRS]
        own = [check for check in checks if check.column == index]
        if samples or own or role != Role.IGNORE:
            columns.append(ShownColumn(index, preview.guess.titles[index], role, choices, samples, own))
    return columns


def _row(preview: Preview, row: SheetRow, entrant: Listed | None, checks: list[Check]) -> ShownRow:
    cells = [
        (column, preview.mapping.roles[column], preview.cell(row, column))
        for column in preview.used_columns()
    ]
    texts = [text for _, _, text in cells if text] or filter(None, row.cells)
    return ShownRow(
        number=row.number,
        dropped=row.number in preview.mapping.dropped,
        entrant=entrant,
        text=excerpt(" · ".join(texts)),
        cells=cells,
        checks=[check for check in checks if check.row == row.number],
    )


def _address(preview: Preview, check: Check, shown_page: int) -> str:
    if check.row is None:
        return "#mapper" if check.column is None else f"#column-{check.column}"
    page = sum(row.number < check.row for row in preview.grid) // ROWS_A_PAGE + 1
    return f"#row-{check.row}" if page == shown_page else f"?page={page}#row-{check.row}"
