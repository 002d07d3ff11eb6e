"""From a draft to an open tournament, and changes to its terms."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import one_at_a_time
from common.refusals import Refusal
from games.matches.rule_errors import refusing_as
from games.matches.setup.offer import checked_options
from tournaments.engine import log
from tournaments.engine.changes import organising
from tournaments.engine.listing import check_may_list
from tournaments.engine.stages import Status, acting
from tournaments.entry import places
from tournaments.formats import catalog
from tournaments.models import Entrant, Tournament
from tournaments.models.barred import check_not_barred_among

MAX_UNFINISHED = 10
#: What no draw and no result rests on, which is all that can change after the start.
WORDS = ("name", "description", "venue", "fee", "prizes", "season_id", "recurs", "recurs_with_entrants")


def create(*, by: User, terms: Mapping[str, Any]) -> Tournament:
    """A draft. `terms` are fields of `Tournament`."""
    if by.is_guest:
        raise Refusal("guest", _("Tournaments need an account."))
    with one_at_a_time(by):
        check_may_organise_another(by)
        tournament = Tournament(organiser=by, **terms)
        check_not_barred_among(by.tournaments.all(), tournament.name)
        check_may_list(tournament)
        _check(tournament)
        tournament.save(force_insert=True)
    return tournament


def check_may_organise_another(user: User) -> None:
    unfinished = user.tournaments.filter(status__in=[*places.BEFORE_THE_START, *places.UNDER_WAY])
    if unfinished.count() >= MAX_UNFINISHED:
        message = _("You can organise %(most)s tournaments at a time. Finish, cancel or delete one first.")
        raise Refusal("too_many", message % {"most": MAX_UNFINISHED})


def edit(*, tournament_id: str, by: User, terms: Mapping[str, Any]) -> None:
    with organising(tournament_id, by) as tournament:
        # An option that the game has gained since is no change by the organiser.
        tournament.options = tournament.rules.options(tournament.options)
        changed = {name for name, value in terms.items() if getattr(tournament, name) != value}
        entrant_size = tournament.entrant_size
        if "name" in changed:
            check_not_barred_among(tournament.organiser.tournaments.all(), terms["name"])
        for name in changed:
            setattr(tournament, name, terms[name])
        if "private" in changed:
            check_may_list(tournament)
        if not changed.issubset(WORDS):
            if tournament.status not in places.BEFORE_THE_START:
                raise Refusal("started", _("After the start, the way that it is played can't change."))
            _check(tournament)
            _check_entrants_fit(tournament, entrant_size)
            places.move_up(tournament)
        if "starts_at" in changed:
            tournament.recurs_from = None
        if "starts_at" in changed and not places.is_check_in_open(tournament):
            tournament.entrants.update(checked_in=False)
        if changed and tournament.status != Tournament.Status.DRAFT:
            log.record(tournament, by, "rescheduled" if "starts_at" in changed else "edited")
        if tournament.status == Tournament.Status.OPEN:
            _schedule(tournament)


def publish(*, tournament_id: str, by: User | None) -> None:
    """With no user, the site itself does."""
    with acting(tournament_id, by, *Status) as tournament:
        if tournament.status == Tournament.Status.DRAFT:
            check_may_list(tournament)
            _check(tournament)
            tournament.status = Tournament.Status.OPEN
            _schedule(tournament)
            log.record(tournament, by, "published")


def delete_draft(*, tournament_id: str, by: User) -> None:
    drafts = Tournament.objects.filter(organiser=by, pk=tournament_id, status=Tournament.Status.DRAFT)
    if not drafts.delete()[0]:
        raise Refusal("forbidden", _("Only a draft can be deleted, and only by whoever created it."))


def _schedule(tournament: Tournament) -> None:
    tournament.due_at = tournament.starts_at if tournament.starts_by_itself else None


def _check(tournament: Tournament) -> None:
    with refusing_as("bad_options"):
        tournament.options = tournament.rules.options(tournament.options)
        catalog.check(tournament.plan, tournament.capacity)
    if tournament.online or tournament.rated:
        checked_options(tournament.game, tournament.options, ranked=tournament.rated)
    if not tournament.online:
        return
    if tournament.starts_at <= timezone.now():
        raise Refusal("past", _("The start has passed. Choose a later one."))
    if tournament.rated and (tournament.fill_to or tournament.members.exclude(bot="").exists()):
        raise Refusal("bad_bots", _("Bots play only in casual online tournaments."))
    if tournament.fill_to > tournament.capacity:
        raise Refusal("bad_bots", _("Bots can't fill more places than there are."))


def _check_entrants_fit(tournament: Tournament, entrant_size: int) -> None:
    if tournament.entrant_size != entrant_size and tournament.entrants.exists():
        raise Refusal("has_entrants", _("With entrants on the list, you can't switch to or from pairs."))
    if (entered := tournament.entrants.filter(status=Entrant.Status.ENTERED).count()) > tournament.capacity:
        message = _("%(count)s entrants have a place already. Remove some before you lower the limit.")
        raise Refusal("full", message % {"count": entered})
