"""Every change to a tournament takes its lock and, unless it is a private tick, raises its revision."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import User
from common.feeds import changed
from common.refusals import Refusal
from tournaments.engine.journal import recording
from tournaments.models import Tournament
from tournaments.news.entrants import telling

#: What the feeds that show tournaments listen to.
TOPIC = "tournaments"
#: Sent with `tournament_id` before an act takes the lock. What a receiver changes is no part of the act.
about_to_act = Signal()


def find(tournament_id: str, among: QuerySet[Tournament]) -> Tournament:
    if (tournament := among.filter(pk=tournament_id).first()) is None:
        raise Refusal("not_found", _("There is no such tournament."))
    return tournament


def check_runs(tournament: Tournament, by: User) -> None:
    if not tournament.is_run_by(by.pk):
        raise Refusal("forbidden", _("Only its organisers can change a tournament."))


@contextmanager
def changing(tournament_id: str, *, by: User | None = None, undoable: bool = False) -> Iterator[Tournament]:
    """The locked tournament, which is saved afterwards. Take this lock before any match's.

    A look that changes nothing, or only when the next look is due, leaves the revision as it was.
    If it is `undoable`, what it logs is one act, and gets a journal. Entrants are told what it means
    for them, apart from the user that it is `by`.
    """
    if undoable:
        about_to_act.send(Tournament, tournament_id=tournament_id)
    with transaction.atomic():
        tournament = find(tournament_id, Tournament.objects.select_for_update(no_key=True))
        before, due_at = deepcopy(terms_and_state(tournament)), tournament.due_at
        name = tournament.name
        with telling(tournament, by), recording(tournament) if undoable else nullcontext():
            with connection.execute_wrapper(writes := _WriteDetector()):
                yield tournament
            if by:
                _check_staff_are_obeyed(tournament, was_called=name)
            if writes.seen or terms_and_state(tournament) != before:
                tournament.revision += 1
                tournament.save(force_update=True)
                changed(TOPIC)
            elif tournament.due_at != due_at:
                tournament.save(update_fields=["due_at"])


@contextmanager
def organising(tournament_id: str, by: User) -> Iterator[Tournament]:
    """The same, for what only an organiser may do, which can be undone."""
    with changing(tournament_id, by=by, undoable=True) as tournament:
        check_runs(tournament, by)
        yield tournament


def _check_staff_are_obeyed(tournament: Tournament, *, was_called: str) -> None:
    """Here, so that it holds for an edit, a cancellation and an undo alike."""
    is_renamed = tournament.name != was_called
    if is_renamed or any(getattr(tournament, name) != kept for name, kept in Tournament.WHILE_HIDDEN.items()):
        tournament.check_not_hidden()
    if is_renamed:
        tournament.check_not_barred(tournament.name)


def terms_and_state(tournament: Tournament) -> list[object]:
    """Its own row, without the engine's bookkeeping."""
    fields = (each for each in Tournament._meta.concrete_fields if each.name not in Tournament.BOOKKEEPING)
    return [getattr(tournament, field.attname) for field in fields]


class _WriteDetector:
    seen = False

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.seen = self.seen or sql.lstrip().startswith(("INSERT", "UPDATE", "DELETE"))
        return execute(sql, *rest)
