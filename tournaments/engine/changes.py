"""Every change to a tournament takes its lock and raises its revision."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from tournaments.models import Tournament


def find(tournament_id: str, among: QuerySet[Tournament]) -> Tournament:
    if (tournament := among.filter(pk=tournament_id).first()) is None:
        raise Refusal("not_found", _("There is no such tournament."))
    return tournament


def check_runs(tournament: Tournament, by: User) -> None:
    if not tournament.is_run_by(by.pk):
        raise Refusal("forbidden", _("Only its organisers can change a tournament."))


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """The locked tournament, which is saved afterwards. Take this lock before any match's."""
    with transaction.atomic():
        tournament = find(tournament_id, Tournament.objects.select_for_update(no_key=True))
        yield tournament
        tournament.revision += 1
        tournament.save(force_update=True)


@contextmanager
def organising(tournament_id: str, by: User) -> Iterator[Tournament]:
    """The same, for what only an organiser may do."""
    with changing(tournament_id) as tournament:
        check_runs(tournament, by)
        yield tournament
