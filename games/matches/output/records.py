"""The record of a stored match."""

from django.utils.translation import gettext as _

from common.refusals import Refusal
from common.types import Json
from games.matches.models import Match, Seat
from games.rules.record import PlayedMove, write_record


def record_of(match: Match) -> Json:
    if match.result is None:
        raise Refusal("not_over", _("The record is secret until the match is over."))
    return write_record(
        game=match.rules,
        options=match.options,
        players=[_player(seat) for seat in match.chairs],
        shuffle=match.shuffle,
        moves=[PlayedMove(*row) for row in match.moves.values_list("seat", "move", "auto")],
        result=match.result,
        dealt=match.state is not None,
    )


def _player(seat: Seat | None) -> Json:
    if seat is None:
        return {"name": ""}
    if seat.user and seat.user.is_bot:
        return {"name": seat.name, "bot_account": True}
    return {"name": seat.name, "bot": True} if seat.bot else {"name": seat.name}
