"""Every change to a tournament takes its lock and raises its revision."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.matches.refusals import Refusal
from tournaments.models import Tournament


@contextmanager
def changing(tournament_id: str) -> Iterator[Tournament]:
    """The locked tournament, which is saved afterwards. Take this lock before any match's."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
        if tournament is None:
            raise Refusal("not_found", _("There is no such tournament."))
        yield tournament
        tournament.revision += 1
        tournament.save(force_update=True)


@contextmanager
def organising(tournament_id: str, by: User) -> Iterator[Tournament]:
    """The same, for what only an organiser may do."""
    with changing(tournament_id) as tournament:
        if not tournament.is_run_by(by.pk):
            raise Refusal("forbidden", _("Only its organisers can change a tournament."))
        yield tournament
