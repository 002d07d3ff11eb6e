"""Tells the sockets of a table about a committed change."""

import json
import logging
from collections.abc import Sequence

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from games.matches.messages import state_messages
from games.matches.models import Match
from games.rules.game import Event, Json

logger = logging.getLogger(__name__)


def group_name(match_id: str, *, players: bool) -> str:
    return f"match.{match_id}.{'players' if players else 'spectators'}"


def encode(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))


def publish(match: Match, events: Sequence[Event]) -> None:
    """One message for the players with each one's state, and one for spectators with nothing hidden."""
    people = {seat.user_id: seat.number for seat in match.seated if seat.user_id}
    public, *private = map(encode, state_messages(match, [None, *people.values()], events))
    seat_to_move = match.seat_to_move
    change = {
        "type": "match.changed",
        "revision": match.revision,
        "version": match.version,
        "user_to_move": seat_to_move.user_id if seat_to_move else None,
        "users": list(people),
        "over": match.is_over,
    }
    try:
        async_to_sync(_send)(match.id, {**change, "states": private}, {**change, "state": public})
    except Exception as error:
        # The change stands, and the sockets will find that they are behind the database.
        logger.warning("Could not publish match %s: %r", match.id, error)


async def _send(match_id: str, to_players: Json, to_spectators: Json) -> None:
    layer = get_channel_layer()
    await layer.group_send(group_name(match_id, players=True), to_players)
    await layer.group_send(group_name(match_id, players=False), to_spectators)
