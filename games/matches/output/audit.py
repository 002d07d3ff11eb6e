"""Checks that what is stored of a match follows from its seed, cuts and moves."""

from games.matches.models import Match
from games.matches.output import log
from games.matches.output.records import rated_sides, record_of
from games.ratings.audit import stored_sides
from games.rules.errors import RuleError
from games.rules.record import PlayedMove, Replay
from games.rules.verify import verify_record


def problem_with(match: Match) -> str | None:
    """The first thing that is wrong with a match, live or over."""
    try:
        return _replay_problem(match) or _result_problem(match)
    except RuleError as error:
        return str(error)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        return f"its stored data is damaged ({error!r})"


def _replay_problem(match: Match) -> str | None:
    if match.state is None:
        return None
    replay = Replay(match.rules, match.options, match.shuffle)
    for number, row in enumerate(match.moves.filter(version__lte=match.version), start=1):
        if (row.version, row.seat) != (match.start_version + number, replay.position.turn):
            return f"move {number} is missing or out of turn"
        try:
            step = replay.play(PlayedMove(row.seat, match.rules.parse_move(row.move), row.auto))
        except RuleError as error:
            return f"move {number}: {error}"
        if [event.dump() for event in log.of_step(step, auto=row.auto, forced=row.forced)] != row.events:
            return f"move {number} does not give the stored events"
    if replay.position != match.position:
        return "its moves do not lead to the stored position"
    return None


def _result_problem(match: Match) -> str | None:
    if match.result is None:
        return None
    verify_record(record_of(match))
    finished = match.status == Match.Status.FINISHED
    if finished:
        for seat in match.seated:
            side = match.side_of(seat.number)
            if (seat.place, seat.score) != (match.result["places"][side], match.result["scores"][side]):
                return f"seat {seat.number} does not have the result's place and score"
    if stored_sides(match.id) != (rated_sides(match) if finished and match.ranked else None):
        return "what was rated is not its result"
    return None
