"""A player's own link to a public table. Its key tells their friends from whoever comes off the lobby."""

from django.utils.crypto import constant_time_compare, salted_hmac

from games.matches.models import Match, Seat

KEY_LENGTH = 10


def key_of(match: Match, seat: Seat) -> str:
    return salted_hmac(__name__, f"{match.id} {seat.user_id}", algorithm="sha256").hexdigest()[:KEY_LENGTH]


def inviter(match: Match, key: str) -> Seat | None:
    people = (seat for seat in match.seated if seat.user_id)
    return next((seat for seat in people if constant_time_compare(key, key_of(match, seat))), None)
