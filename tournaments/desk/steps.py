"""The one thing that an organiser has to do next."""

from enum import StrEnum

from tournaments.formats import catalog
from tournaments.models import Entrant, Table, Tournament
from tournaments.snapshot import event_of


class Step(StrEnum):
    PUBLISH = "publish"
    ADD_ENTRANTS = "add-entrants"
    START = "start"
    DRAW = "draw"
    ENTER_RESULTS = "enter-results"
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
    if tournament.online:
        return Step.WATCH
    if tournament.status == Tournament.Status.OPEN:
        entered = tournament.entrants.filter(status=Entrant.Status.ENTERED).count()
        return Step.START if entered >= 2 else Step.ADD_ENTRANTS
    if Table.objects.filter(round__tournament=tournament, decided_at=None).exists():
        return Step.ENTER_RESULTS
    return Step.DRAW if catalog.next_round(event_of(tournament)) else Step.FINISH
