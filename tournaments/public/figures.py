"""What the standings' figures are called, and how each came about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tournaments.formats.snapshot import Figure, Format, Standing, Term
from tournaments.formats.standings.tiebreaks import results_behind
from tournaments.reading.board import Board
from tournaments.reading.listed import Listed
from tournaments.reading.standings import StandingRow, counts_shown


@dataclass(frozen=True, slots=True)
class Measure:
    title: StrOrPromise
    short: StrOrPromise
    meaning: StrOrPromise


#: By the names in a `Tally`.
COUNTS = {
    "played": Measure(
        pgettext_lazy("matches", "Played"),
        pgettext_lazy("matches played", "P"),
        _("Walkovers count, and byes don't."),
    ),
    "won": Measure(pgettext_lazy("matches", "Won"), pgettext_lazy("matches won", "W"), ""),
    "drawn": Measure(pgettext_lazy("matches", "Drawn"), pgettext_lazy("matches drawn", "D"), ""),
    "lost": Measure(pgettext_lazy("matches", "Lost"), pgettext_lazy("matches lost", "L"), ""),
}

MEASURES = {
    "points": Measure(_("Points"), pgettext_lazy("points", "Pts"), _("What each round's result was worth.")),
    "buchholz_cut_1": Measure(
        _("Opponents' points but the lowest (Buchholz cut 1)"),
        pgettext_lazy("tiebreak", "Best rivals"),
        _("The weakest opponent is left out, or else a round missed by choice."),
    ),
    "buchholz": Measure(
        _("Opponents' points (Buchholz)"),
        pgettext_lazy("tiebreak", "Rivals' points"),
        _(
            "The opponents' points added up: it rewards the harder road."
            " A round not played counts your own points."
        ),
    ),
    "sonneborn_berger": Measure(
        _("Beaten opponents' points (Sonneborn-Berger)"),
        pgettext_lazy("tiebreak", "Rivals beaten"),
        _("The points of the opponents beaten, and half for a draw."),
    ),
    "direct_encounter": Measure(
        _("Direct encounter"),
        pgettext_lazy("tiebreak", "Head to head"),
        _(
            "The points won against those who are level, or else the score difference against them."
            " It starts again among any who are still level, and its working shows each step."
        ),
    ),
    "opponents_average": Measure(
        _("Opponents' average"),
        pgettext_lazy("tiebreak", "Rivals' average"),
        _("The average points of those met at the table. Each round shows its share."),
    ),
    "score_difference": Measure(
        _("Score difference"),
        pgettext_lazy("tiebreak", "Score diff."),
        _("Game scores for, less game scores against."),
    ),
}

#: The further steps of a direct encounter. They have no column.
STEPS = {
    "direct_again": Measure(
        _("Direct encounter, again"), "", _("The points won against those who are still level.")
    ),
    "direct_difference": Measure(
        _("Difference in the direct encounter"),
        "",
        _("The score difference against those who are still level."),
    ),
}

KINDS = {
    "void": _("Void: one side left early"),
    "bye": _("Bye"),
    "walkover": _("Walkover"),
    "absent": _("Did not come"),
    "unplayed": _("Not played"),
    "withdrawn": _("Not played"),
}


@dataclass(frozen=True, slots=True)
class WorkingLine:
    """A term of a figure, with the names behind it."""

    term: Term
    opponents: list[Listed]
    remark: StrOrPromise
    #: At a table of three or more, the place that earned it.
    place: int | None


@dataclass(frozen=True, slots=True)
class Working:
    measure: Measure
    value: float
    lines: list[WorkingLine]
    steps: list["Working"]

    @property
    def with_steps(self) -> list["Working"]:
        return [self, *self.steps]


def counts_of(board: Board) -> list[Measure]:
    played, *others = (COUNTS[name] for name in counts_shown(board))
    if board.event.plan.format == Format.SWISS:
        meaning = _("Walkovers count, and byes don't. In a Swiss, a bye still scores as a win.")
        played = replace(played, meaning=meaning)
    return [played, *others]


def measures_of(standings: Sequence[Standing]) -> list[Measure]:
    return [MEASURES[name] for name in ("points", *standings[0].tiebreaks)] if standings else []


def workings_of(board: Board, row: StandingRow) -> dict[str, Working]:
    return {name: _working(board, MEASURES[name], figure) for name, figure in row.figures.items()}


def _working(board: Board, measure: Measure, figure: Figure) -> Working:
    by_places = board.event.plan.table_size > 2 and measure is MEASURES["points"]
    lines = [
        WorkingLine(
            term,
            [board.entrants[each] for each in term.opponents],
            _remark(board, term),
            result.place if by_places else None,
        )
        for term, result in zip(figure.working, results_behind(figure), strict=True)
    ]
    steps = [_working(board, STEPS[step.name], step.figure) for step in figure.steps]
    return Working(measure, figure.value, lines, steps)


def _remark(board: Board, term: Term) -> StrOrPromise:
    cut_off = term.kind == "bye" and board.reckoning.was_cut_off(board.event.rounds[term.round - 1])
    return KINDS.get("unplayed" if cut_off else term.kind, "")


def order_in_words(tiebreaks: Sequence[str]) -> str:
    return " \N{RIGHTWARDS ARROW} ".join(str(MEASURES[name].title) for name in tiebreaks)
