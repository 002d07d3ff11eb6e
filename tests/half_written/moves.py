"""Moves that are chosen now and made later."""

from functools import partial

from games.matches.play import moves
from tests.tables import fresh, make_move


def next_move(match):
    move, user_id = moves.choose_move(match), match.seat_to_move.user_id
    return partial(make_move, match_id=match.pk, user_id=user_id, version=match.version, move=move)


def last_move(match):
    """Play a match between people up to the move that ends it."""
    while True:
        move = next_move(match)
        if match.position.play(move.keywords["move"], match.shuffle).position.turn is None:
            return move
        move()
        match = fresh(match)
