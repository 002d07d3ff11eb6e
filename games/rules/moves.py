"""What moves have in common, whatever the game."""

from collections.abc import Sequence

from common.types import Json
from games.rules.errors import IllegalMove, MalformedMove
from games.rules.wording import gettext_noop


def typed_move(raw: object, types: Sequence[str]) -> Json:
    """The same move, once it is known to be an object of one of these types."""
    if not isinstance(raw, dict):
        raise MalformedMove(gettext_noop("A move must be a JSON object."))
    if raw.get("type") not in types:
        raise MalformedMove(
            gettext_noop("A move's “type” must be one of: %(types)s."), types=", ".join(types)
        )
    return raw


def mover(turn: int | None) -> int:
    if turn is None:
        raise IllegalMove(gettext_noop("The match is over."))
    return turn
