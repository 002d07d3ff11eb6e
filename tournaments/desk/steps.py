"""The one thing that an organiser has to do next."""

from enum import StrEnum

from common.process_pool import think
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import undecided
from tournaments.formats import catalog
from tournaments.models import Entrant, Tournament


class Step(StrEnum):
    PUBLISH = "publish"
    ADD_ENTRANTS = "add-entrants"
    START = "start"
    DRAW = "draw"
    ENTER_RESULTS = "enter-results"
    OVERSEE = "oversee"
    FINISH = "finish"
    RESUME = "resume"
    WATCH = "watch"
    NOTHING = "nothing"


def next_step(tournament: Tournament) -> Step:
    match tournament.status:
        case Tournament.Status.DRAFT:
            return Step.PUBLISH
        case Tournament.Status.PAUSED:
            return Step.RESUME
        case Tournament.Status.FINISHED | Tournament.Status.CANCELLED:
            return Step.NOTHING
    if tournament.online and (tournament.starts_by_itself or tournament.status != Tournament.Status.OPEN):
        return Step.WATCH
    if tournament.status == Tournament.Status.OPEN:
        entered = tournament.entrants.filter(status=Entrant.Status.ENTERED).count()
        return Step.START if entered >= 2 or tournament.online else Step.ADD_ENTRANTS
    if tournament.over_weeks:
        return Step.OVERSEE
    if undecided(tournament).exists():
        return Step.ENTER_RESULTS
    return Step.FINISH if think(catalog.is_over, snapshot_of(tournament)) else Step.DRAW
