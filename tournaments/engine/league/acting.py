"""What all the acts of a table's sides share: the lock, the table's state, and the reasons for a no.

Whoever calls an act has checked that its asker speaks for `entrant_id`. `by` is their account, if any.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from common.ratelimit import HOUR, Rate
from common.refusals import Refusal
from tournaments.engine.changes import about_to_act, changing
from tournaments.engine.league.state import Stage, State, for_states, states_of
from tournaments.engine.stages import UNDER_WAY, Status, require, wake
from tournaments.models import Arrangement, Table, Tournament

#: Each one notifies the other side.
ASKING = Rate(
    "league_asks",
    times=20,
    seconds=HOUR,
    wording=_("You can send up to %(limit)s proposals and results an hour for one match. Try again later."),
)

_WHY_NOT = {
    Stage.PLAYING: _("This match is being played online, and its result will count by itself."),
    Stage.REPORTED: _("A result has been reported for this match."),
    Stage.DISPUTED: _("This match's result is in dispute. An organiser will settle it."),
    Stage.DECIDED: _("This match already has its result. If it is wrong, tell an organiser."),
}


@dataclass(frozen=True, slots=True)
class Asking:
    """One side at its table, under the league's lock."""

    tournament: Tournament
    table: Table
    #: As it was before the act.
    state: State
    entrant: int

    @property
    def opponent(self) -> int:
        return self.state.opponent_of(self.entrant)

    def may(self, act: str) -> bool:
        return act in self.state.may(self.entrant)

    def require(self, act: str, otherwise: str = "") -> None:
        """`otherwise` is the reason, if the table's stage gives none."""
        if self.may(act):
            return
        if why := _WHY_NOT.get(self.state.stage):
            raise Refusal(self.state.stage, str(why))
        require(self.tournament, Status.RUNNING)
        if not self.state.can_be_arranged:
            raise Refusal("left", gettext("One of the two sides has left the league."))
        raise Refusal("stale", otherwise)

    def arrange(self, **fields: object) -> None:
        Arrangement.objects.update_or_create(table=self.table, defaults=fields)
        wake(self.tournament)

    def count_against_limit(self) -> None:
        ASKING.spend((self.table.key, self.entrant))


@contextmanager
def as_a_side(table_id: int, entrant_id: int, by: User | None, *, undoable: bool = False) -> Iterator[Asking]:
    theirs = Table.objects.filter(pk=table_id, places__entrant=entrant_id, round__tournament__over_weeks=True)
    if (tournament_id := theirs.values_list("round__tournament", flat=True).first()) is None:
        raise _not_theirs()
    if not undoable:
        about_to_act.send(Tournament, tournament_id=tournament_id)
    with changing(tournament_id, by=by, undoable=undoable) as tournament:
        require(tournament, *UNDER_WAY, Status.FINISHED)
        if (table := for_states(theirs).first()) is None:  # The draw changed while we waited for the lock.
            raise _not_theirs()
        state = states_of(tournament, [table])[table.pk]
        if state.stage == Stage.UNPLAYED:
            require(tournament, *UNDER_WAY)
        yield Asking(tournament, table, state, entrant_id)


def _not_theirs() -> Refusal:
    return Refusal("not_found", gettext("That match is not in your calendar."))
