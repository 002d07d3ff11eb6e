"""Tells the sockets of a table about a committed change."""

from collections.abc import Sequence

import orjson
from channels.layers import get_channel_layer

from common.types import Json
from games.matches.models import Match
from games.matches.output.state import state_messages
from games.rules.visibility import Event


def group_name(match_id: str, *, players: bool) -> str:
    return f"match.{match_id}.{'players' if players else 'spectators'}"


def encode(message: Json) -> str:
    return orjson.dumps(message).decode()


def publish(match: Match, events: Sequence[Event]) -> None:
    """One message for the players with each one's state, and one for spectators with nothing hidden."""
    people = {seat.user_id: seat.number for seat in match.seated if seat.user_id}
    layer, spectators = get_channel_layer(), group_name(match.id, players=False)
    watched = layer.may_be_heard(spectators)
    seats = [*people.values(), None] if watched else people.values()
    states = list(map(encode, state_messages(match, seats, events)))
    seat_to_move = match.seat_to_move
    change = {
        "type": "match.changed",
        "revision": match.revision,
        "version": match.version,
        # Whoever has heard this version lacks no events but these, whichever revisions they missed.
        "since": match.version - bool(events),
        "user_to_move": seat_to_move.user_id if seat_to_move else None,
        "users": list(people),
        "over": match.is_over,
    }
    layer.tell(group_name(match.id, players=True), {**change, "states": states[: len(people)]})
    if watched:
        layer.tell(spectators, {**change, "state": states[-1]})
