"""An entrant's row of the standings, as every page, sheet and screen shows it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext, pgettext

from tournaments.engine.stages import UNDER_WAY, Status
from tournaments.formats.snapshot import Figure, Format, Standing
from tournaments.formats.standings.round_results import Kind, RoundResult
from tournaments.formats.standings.tally import Tally, tally_of
from tournaments.formats.standings.tiebreaks import results_behind
from tournaments.reading.board import Board
from tournaments.reading.listed import Listed
from tournaments.reading.stage_names import is_at_groups


@dataclass(frozen=True, slots=True)
class StandingRow:
    entrant: Listed
    standing: Standing
    #: In a tournament of lives, whether each is still there. Whoever has left has none.
    lives: tuple[bool, ...]
    #: At tables of three or more, where they finished in each match that they played.
    places: tuple[int, ...]
    #: Whether they missed a round, and could still come back.
    awaited: bool
    #: In a league over weeks, how many of their matches have fallen behind the calendar.
    in_hand: int
    #: Whether they are in a league's play-off, or would be now.
    qualifies: bool

    @property
    def note(self) -> str:
        """Why they are not playing on, or else have missed rounds. Nobody on the podium is said to be out."""
        if self.entrant.mark:
            return self.entrant.mark
        if self.standing.out_in and not (self.standing.on_podium or self.qualifies):
            return gettext("Out in round %(number)s") % {"number": self.standing.out_in}
        if self.in_hand:
            words = ngettext("%(number)s match in hand", "%(number)s matches in hand", self.in_hand)
            return words % {"number": self.in_hand}
        if self.awaited:
            return pgettext("not drawn until they are back", "Away")
        first = self.entrant.first_round or 1
        return gettext("From round %(number)s") % {"number": first} if first > 1 else ""

    @property
    def results(self) -> Sequence[RoundResult]:
        return results_behind(self.standing.points)

    @property
    def tally(self) -> Tally:
        return tally_of(self.results)

    @property
    def byes(self) -> int:
        """Those that scored, which is why the points may be more than the matches give."""
        return sum([each.kind is Kind.BYE and each.points > 0 for each in self.results])

    @property
    def figures(self) -> dict[str, Figure]:
        return {"points": self.standing.points, **self.standing.tiebreaks}

    @property
    def values(self) -> tuple[tuple[str, float], ...]:
        return tuple((name, figure.value) for name, figure in self.figures.items())


def figure(value: float) -> str:
    """With at most two decimals, and none that it does not need."""
    plain = f"{round(value, 2) + 0:g}"
    return number_format(plain) if "." in plain else plain


def rows_of(board: Board, standings: Sequence[Standing]) -> list[StandingRow]:
    return [row_of(board, each) for each in standings]


def row_of(board: Board, standing: Standing) -> StandingRow:
    plan, entrant = board.event.plan, board.entrants[standing.entrant]
    has_lives = plan.format == Format.LIVES and entrant.last_round is None
    lives = tuple(life < plan.lives - standing.losses for life in range(plan.lives)) if has_lives else ()
    results = results_behind(standing.points) if plan.table_size > 2 else ()
    places = tuple(each.place for each in results if each.place)
    awaited = entrant.away and board.tournament.status in UNDER_WAY and entrant.pk in board.reckoning.awaited
    qualifies = entrant.pk in board.reckoning.qualifiers
    return StandingRow(entrant, standing, lives, places, awaited, board.in_hand[entrant.pk], qualifies)


def play_off_places(board: Board) -> list[StandingRow]:
    """How a league's play-off ended, once it has."""
    reckoning = board.reckoning
    if not (reckoning.is_at_play_off and board.tournament.status == Status.FINISHED):
        return []
    return rows_of(board, reckoning.standings[: len(reckoning.qualifiers)])


def counts_shown(board: Board) -> tuple[str, ...]:
    """The parts of a `Tally` that say something. Second of four is no loss, so large tables show places."""
    if board.event.plan.table_size > 2:
        return "played", "won"
    return Tally._fields if board.reckoning.has_draws else ("played", "won", "lost")


def after_the_groups(board: Board, row: StandingRow) -> list[RoundResult]:
    rounds = board.event.rounds
    return [each for each in row.results if not is_at_groups(rounds[each.round - 1])]
