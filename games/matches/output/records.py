"""A match that is over, as its record tells it and as the ratings take it."""

from django.utils.translation import gettext as _

from common.refusals import Refusal
from common.types import Json
from games.matches.models import Match, Seat
from games.matches.output.log import played_moves
from games.ratings.update_ratings import Player, Side
from games.rules.record import write_record


def record_of(match: Match) -> Json:
    if match.result is None:
        raise Refusal("not_over", _("The record is secret until the match is over."))
    return write_record(
        game=match.rules,
        options=match.options,
        players=[_player(seat) for seat in match.chairs],
        shuffle=match.shuffle,
        moves=played_moves(match),
        result=match.result,
        dealt=match.state is not None,
    )


def _player(seat: Seat | None) -> Json:
    if seat is None:
        return {"name": ""}
    if seat.user and seat.user.is_bot:
        return {**seat.names, "bot_account": True}
    return {**seat.names, "bot": True} if seat.bot else {**seat.names}


def rated_sides(match: Match) -> list[Side]:
    assert match.result
    players = {
        seat.number: Player(user_id=seat.user_id, bot=seat.bot, left=bool(seat.left), seat=seat.number)
        for seat in match.seated
    }
    return [
        Side(players=tuple(players[number] for number in numbers), place=place)
        for numbers, place in zip(match.sides, match.result["places"], strict=True)
    ]
