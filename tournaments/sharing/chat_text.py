"""A round or the standings as a WhatsApp message: short lines, no columns, *bold* and _italics_."""

import re
from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext

from tournaments.engine.sides import Side
from tournaments.formats.snapshot import Round, Standing
from tournaments.models import Tournament
from tournaments.reading.board import Board, Meeting
from tournaments.reading.listed import Listed
from tournaments.reading.stage_names import captioned, round_name
from tournaments.reading.standings import StandingRow, figure, rows_of
from tournaments.roster.table import SeasonTable
from tournaments.sharing.previews import events_counted
from tournaments.sharing.words import day_of

#: The message may have to fit in an address, and its link leads to the rest.
MAX_LINES = 40
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
#: WhatsApp has no escapes, but it leaves these marks alone inside a word, and their wide forms anywhere.
_MARK = re.compile(r"(?<![^\W_])[*_~`]|[*_~`](?![^\W_])")
_TO_WIDE_FORM = 0xFEE0


def round_text(board: Board, round_: Round) -> str:
    tournament, (starts_at, ends_at) = board.tournament, board.dates_of(round_.number)
    heading = [round_name(board, round_)]
    if starts_at:
        heading.append(f"📅 {day_of(tournament, starts_at)}")
    if ends_at and not all(table.places for table in round_.tables):
        deadline = day_of(tournament, ends_at, with_time=True)
        heading.append("⏳ " + gettext("Play by %(when)s") % {"when": deadline})
    lines = [_meeting(board, *each) for each in captioned(board, round_, board.meetings(round_))]
    if not board.reckoning.was_cut_off(round_):
        bye = gettext("Bye")
        lines += [f"💤 {bye}: {_plain(entrant)}" for entrant in board.byes(round_)]
    return _message(tournament.name, heading, lines)


def standings_text(board: Board) -> str:
    reckoning, is_final = board.reckoning, board.tournament.status == Tournament.Status.FINISHED
    if is_final:
        lines = [_final_place(board, row) for row in rows_of(board, reckoning.standings)]
        return _message(board.tournament.name, [gettext("Final standings")], lines)
    if reckoning.groups:
        lines = [line for name, group in reckoning.groups.items() for line in _group(board, name, group)]
    else:
        lines = [_standing(row) for row in rows_of(board, reckoning.league_table)]
    return _message(board.tournament.name, [gettext("Standings")], lines)


def season_text(table: SeasonTable) -> str:
    is_final = bool(table.season.finished_at)
    lines = [
        f"{_place(row.place, medal=is_final)} {_plain(row.person)} · {_points(row.points)}"
        for row in table.rows
    ]
    title = gettext("Final standings") if is_final else gettext("Standings")
    return _message(table.season.name, [f"{title} · {events_counted(table)}"], lines)


def _message(name: str, heading: list[str], lines: list[str]) -> str:
    if (more := len(lines) - MAX_LINES) > 0:
        rest = gettext("… and %(count)s more") % {"count": more}
        lines = [*lines[:MAX_LINES], rest]
    return "\n".join([f"*{_plain(name)}*", *heading, "", "\n".join(lines).strip()])


def _meeting(board: Board, meeting: Meeting, caption: str) -> str:
    table = gettext("Table %(number)s") % {"number": meeting.number}
    start = "•" if board.tournament.over_weeks else f"{table}:"
    notes = " · ".join(map(_plain, filter(None, [caption, *_notes(board, meeting)])))
    return f"{start} {_sides(meeting)}" + (f"\n   _{notes}_" if notes else "")


def _sides(meeting: Meeting) -> str:
    sides = meeting.sides
    if meeting.goes_by_places and meeting.decided:
        in_order = sorted(sides, key=lambda side: side.place or 0)
        return ", ".join(f"{_place(side.place or 0)} {_side(side)}" for side in in_order)
    scores = [str(side.score) for side in sides if side.score is not None and not side.absent]
    between = "\N{EN DASH}".join(scores) if len(scores) == 2 else "🆚"
    return f" {between} ".join(map(_side, sides))


def _side(side: Side[Listed]) -> str:
    name = _plain(side.entrant)
    if side.absent:
        note = gettext("Did not come").lower()
        return f"{name} ({note})"
    if side.won:
        return f"*{name}*" if side.score is not None else f"*{name}* ✓"
    return name


def _notes(board: Board, meeting: Meeting) -> Iterator[str]:
    if meeting.void:
        yield gettext("Void: one side left early")
    if meeting.overruled:
        yield str(meeting.overruled)
    if meeting.decided:
        if all(side.place == 1 and side.score is None and not side.absent for side in meeting.sides):
            yield gettext("Tied")
    elif meeting.agreed_at:
        yield day_of(board.tournament, meeting.agreed_at, with_time=True)
    elif meeting.postponed_to:
        deadline = day_of(board.tournament, meeting.postponed_to, with_time=True)
        yield gettext("Play by %(when)s") % {"when": deadline}


def _group(board: Board, name: str, standings: Sequence[Standing]) -> Iterable[str]:
    first, *rest = (_standing(row) for row in rows_of(board, standings))
    title = gettext("Group %(name)s") % {"name": name}
    return [f"\n*{title}*\n{first}", *rest]


def _standing(row: StandingRow) -> str:
    line = f"{_place(row.standing.place)} {_plain(row.entrant)} · {_points(row.standing.points.value)}"
    return f"{line} _({row.note})_" if row.note else line


def _final_place(board: Board, row: StandingRow) -> str:
    line = f"{_place(row.standing.place, medal=row.standing.on_podium)} {_plain(row.entrant)}"
    if not board.reckoning.brackets:  # where the points don't give the order
        line += f" · {_points(row.standing.points.value)}"
    return f"{line} _({row.entrant.mark})_" if row.entrant.mark else line


def _place(place: int, *, medal: bool = False) -> str:
    return MEDALS[place] if medal and place in MEDALS else gettext("No. %(place)s") % {"place": place}


def _points(points: float) -> str:
    words = gettext("%(points)s pt") if points == 1 else gettext("%(points)s pts")
    return f"*{words}*" % {"points": figure(points)}


def _plain(typed: object) -> str:
    """What a user typed, on one line, and with nothing that WhatsApp would take for its own marks."""
    return _MARK.sub(lambda mark: chr(ord(mark[0]) + _TO_WIDE_FORM), " ".join(str(typed).split()))
