"""Co-organisers, who can do all that the owner can except choose each other."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from common.refusals import Refusal
from tournaments.engine import log
from tournaments.engine.changes import changing
from tournaments.models import Tournament

MAX_CO_ORGANISERS = 20


def appoint(*, tournament_id: str, by: User, name: str) -> None:
    with changing(tournament_id, undoable=True) as tournament:
        check_owner(tournament, by)
        user = User.known_as(name).filter(is_active=True, is_guest=False).first()
        if user is None or user.pk in kept_apart(by.pk):
            raise Refusal("not_found", _("There is no registered player of that name whom you can add."))
        if tournament.is_run_by(user.pk):
            raise Refusal("invalid", _("%(name)s already organises this tournament.") % {"name": user})
        if tournament.co_organisers.count() >= MAX_CO_ORGANISERS:
            message = _("A tournament can have at most %(most)s co-organisers.")
            raise Refusal("invalid", message % {"most": MAX_CO_ORGANISERS})
        tournament.co_organisers.add(user)
        log.record(tournament, by, "appointed", user=user.pk)


def dismiss(*, tournament_id: str, by: User, user_id: int) -> None:
    with changing(tournament_id, undoable=True) as tournament:
        check_owner(tournament, by)
        if user := tournament.co_organisers.filter(pk=user_id).first():
            tournament.co_organisers.remove(user)
            log.record(tournament, by, "dismissed", user=user.pk)


def check_owner(tournament: Tournament, by: User) -> None:
    if by.pk != tournament.organiser_id:
        raise Refusal("forbidden", _("Only whoever created a tournament can choose its co-organisers."))
