"""A match's moves and events, which its move rows keep."""

from collections.abc import Iterator
from dataclasses import replace

from games.matches.models import Match
from games.rules.game import Step
from games.rules.record import PlayedMove, Replay
from games.rules.visibility import Event


def of_step(step: Step, *, auto: bool, forced: bool = False) -> list[Event]:
    first, *rest = step.events
    if auto or forced:
        first = replace(first, public={**first.public, "auto" if auto else "forced": True})
    return [first, *rest]


def after(match: Match, version: int) -> list[Event]:
    """All that happened after a version, up to the version of the match as it was read."""
    if match.state is None or version >= match.version:
        return []
    rows = match.moves.filter(version__gt=version, version__lte=match.version)
    events = [Event.load(event) for stored in rows.values_list("events", flat=True) for event in stored]
    if version < match.start_version:
        # The first deal follows from no move, so it has no row.
        return [*match.rules.start(match.options, match.shuffle).events, *events]
    return events


def of_match(match: Match) -> list[Event]:
    return after(match, match.start_version - 1)


def of_hand(match: Match) -> list[Event]:
    events = after(match, match.hand_version - 1)
    # The move that brought this hand also ended the one before.
    start = max((index for index, event in enumerate(events) if event.public["type"] == "hand"), default=0)
    return events[start:]


def played_moves(match: Match) -> list[PlayedMove]:
    return [PlayedMove(*row) for row in match.moves.values_list("seat", "move", "auto")]


def replay(match: Match) -> Iterator[tuple[Step, bool]]:
    """`Replay.steps` of a match that was dealt. Raises RuleError if its moves don't follow from its seed."""
    return Replay(match.rules, match.options, match.shuffle).steps(played_moves(match))
