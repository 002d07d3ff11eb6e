"""A match's events, which its move rows keep."""

from dataclasses import replace

from games.matches.models import Match
from games.rules.game import Event, Position, Step


def of_step(step: Step, *, auto: bool) -> list[Event]:
    first, *rest = step.events
    return [replace(first, public={**first.public, "auto": True}) if auto else first, *rest]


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


def of_hand(match: Match) -> list[Event]:
    events = after(match, match.hand_version - 1)
    # The move that brought this hand also ended the one before.
    start = max((index for index, event in enumerate(events) if event.public["type"] == "hand"), default=0)
    return events[start:]


def replayed_position(match: Match) -> Position:
    shuffle = match.shuffle
    position = match.rules.start(match.options, shuffle).position
    for move in match.moves.values_list("move", flat=True):
        position = position.play(move, shuffle).position
    return position
