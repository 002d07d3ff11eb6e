"""Makes a tournament longer or shorter: a Swiss by its rounds, and any format by finishing it now."""

from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from tournaments.engine import log, results
from tournaments.engine.matches.online_tables import take_results
from tournaments.engine.rounds import finish, seat
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import UNDER_WAY, acting, undecided, wake
from tournaments.formats import catalog, early_finish, snapshot


def set_rounds(*, tournament_id: str, by: User, rounds: int) -> None:
    with acting(tournament_id, by, *UNDER_WAY) as tournament:
        event = snapshot_of(tournament)
        allowed = rounds_allowed(event)
        if rounds not in allowed:
            message = _("It can have from %(least)s to %(most)s rounds.")
            raise Refusal("bad_rounds", message % {"least": allowed[0], "most": allowed[-1]})
        if rounds != (was := catalog.rounds_expected(event)):
            tournament.format_options = tournament.format_options | {"rounds": rounds}
            log.record(tournament, by, "rounds_set", was=was, rounds=rounds)
            wake(tournament)


def rounds_allowed(event: snapshot.Snapshot) -> range:
    """A round that is drawn stays."""
    if event.plan.format != snapshot.Format.SWISS:
        raise Refusal("bad_rounds", _("Only a Swiss has a number of rounds to choose."))
    return range(max(1, len(event.rounds)), catalog.MAX_ROUNDS + 1)


def finish_now(*, tournament_id: str, by: User) -> None:
    """Tables with no result go, with their reports. A match still under way is called off, and so unrated."""
    with acting(tournament_id, by, *UNDER_WAY) as tournament:
        results.lock_matches_of(undecided(tournament))
        take_results(tournament)
        before = snapshot_of(tournament)
        after = checked_finish(before)
        unplayed = undecided(tournament)
        results.call_off_matches(*unplayed)
        unplayed.delete()
        tournament.rounds.filter(number__gt=len(after.rounds)).delete()
        tournament.entrants.filter(last_round__gt=len(after.rounds)).update(last_round=len(after.rounds))
        for was, now in zip(before.rounds, after.rounds, strict=False):
            if byes := now.byes[len(was.byes) :]:
                seat(tournament.rounds.get(number=now.number), {}, byes)
        if after.plan.cut_short:
            tournament.format_options = tournament.format_options | {"cut_short": True}
        finish(tournament, catalog.standings(after), by)


def checked_finish(event: snapshot.Snapshot) -> snapshot.Snapshot:
    if not early_finish.who_played(event):
        message = _("No match has been played, so there are no standings to finish on. You can cancel it.")
        raise Refusal("unplayed", message)
    return early_finish.cut_short(event)
