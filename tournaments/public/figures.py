"""The standings as rows of named figures, and how each figure came about."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tournaments.formats.snapshot import Figure, Format, Standing, Term
from tournaments.reading.board import Board
from tournaments.reading.listed import Listed


@dataclass(frozen=True, slots=True)
class Measure:
    title: StrOrPromise
    short: StrOrPromise
    meaning: StrOrPromise


MEASURES = {
    "points": Measure(_("Points"), pgettext_lazy("points", "Pts"), _("What each round's result was worth.")),
    "buchholz_cut_1": Measure(
        _("Buchholz cut 1"),
        "Bu-1",
        _("Buchholz without its lowest term. A round missed by choice is left out first."),
    ),
    "buchholz": Measure(
        _("Buchholz"),
        "Bu",
        _(
            "The opponents' points added up: it rewards the harder road."
            " A round not played counts your own points."
        ),
    ),
    "sonneborn_berger": Measure(
        _("Sonneborn-Berger"), "SB", _("The points of the opponents beaten, and half for a draw.")
    ),
    "direct_encounter": Measure(
        _("Direct encounter"),
        pgettext_lazy("direct encounter", "DE"),
        _(
            "The points won against those who are level, or else the score difference against them."
            " It starts again among any who are still level, and its working shows each step."
        ),
    ),
    "opponents_average": Measure(
        _("Opponents' average"),
        pgettext_lazy("opponents' average", "Opp"),
        _("The average points of those met at the table. Each round shows its share."),
    ),
    "score_difference": Measure(
        _("Score difference"), "+/\N{MINUS SIGN}", _("Game scores for, less game scores against.")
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
class StandingRow:
    entrant: Listed
    standing: Standing
    #: In a tournament of lives, whether each is still there.
    lives: tuple[bool, ...]

    @property
    def out_in(self) -> int | None:
        """The round that put them out, unless they are on the podium."""
        return None if self.standing.on_podium else self.standing.out_in

    @property
    def values(self) -> tuple[tuple[str, float], ...]:
        return tuple((name, figure.value) for name, figure in self.figures.items())

    @property
    def figures(self) -> dict[str, Figure]:
        return {"points": self.standing.points, **self.standing.tiebreaks}


@dataclass(frozen=True, slots=True)
class WorkingLine:
    """A term of a figure, with the names behind it."""

    term: Term
    opponents: list[Listed]
    remark: StrOrPromise


@dataclass(frozen=True, slots=True)
class Working:
    measure: Measure
    value: float
    lines: list[WorkingLine]
    steps: list["Working"]

    @property
    def with_steps(self) -> list["Working"]:
        return [self, *self.steps]


def rows_of(board: Board, standings: Sequence[Standing]) -> list[StandingRow]:
    return [StandingRow(board.entrants[each.entrant], each, lives_of(board, each)) for each in standings]


def lives_of(board: Board, standing: Standing) -> tuple[bool, ...]:
    plan = board.event.plan
    if plan.format != Format.LIVES:
        return ()
    return tuple(life < plan.lives - standing.losses for life in range(plan.lives))


def measures_of(standings: Sequence[Standing]) -> list[Measure]:
    return [MEASURES[name] for name in ("points", *standings[0].tiebreaks)] if standings else []


def workings_of(board: Board, row: StandingRow) -> dict[str, Working]:
    return {name: _working(board, MEASURES[name], figure) for name, figure in row.figures.items()}


def _working(board: Board, measure: Measure, figure: Figure) -> Working:
    lines = [
        WorkingLine(term, [board.entrants[each] for each in term.opponents], KINDS.get(term.kind, ""))
        for term in figure.working
    ]
    steps = [_working(board, STEPS[step.name], step.figure) for step in figure.steps]
    return Working(measure, figure.value, lines, steps)


def order_in_words(tiebreaks: Sequence[str]) -> str:
    return " \N{RIGHTWARDS ARROW} ".join(str(MEASURES[name].title) for name in tiebreaks)
