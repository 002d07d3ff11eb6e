"""What a player who comes back to a slow match has missed, as their own seat saw it."""

from common.types import Json
from games.matches.models import Match
from games.matches.output import log
from games.rules.visibility import Event


def recap_for(match: Match, seat: int) -> Json:
    """The events of their `own` last move, and all `since`. A move that the site made for them is news."""
    version, own = _last_own_move(match, seat)
    return {
        "own": [Event.load(event).seen_by(seat) for event in own],
        "since": [event.seen_by(seat) for event in log.after(match, version)],
    }


def _last_own_move(match: Match, seat: int) -> tuple[int, list[Json]]:
    made = match.moves.filter(seat=seat, auto=False, forced=False, version__lte=match.version)
    return made.values_list("version", "events").last() or (-1, [])
