"""Finished matches with a known mistake in them."""

from games.matches.models import Match
from games.matches.play import leaving
from games.matches.setup import seating
from games.web.replay import reviewing
from games.web.replay.models import Review
from tests.tables import fresh, make_move

#: With no cuts, seat 0 leads and can make an escoba.
SEED = f"{28:064x}"


def dealt(users, game, seed):
    match = seating.open_table(host=users[0], game=game, options={"seats": 2})
    Match.objects.filter(pk=match.pk).update(seed=seed)
    seating.join(match_id=match.pk, user=users[1])
    for user in users:
        seating.get_ready(match_id=match.pk, user_id=user.pk, cut="")
    return fresh(match)


def with_a_missed_escoba(ana, luis):
    """The match, the escoba that Ana could have made with its first move, and what she played."""
    match = dealt([ana, luis], "escoba", SEED)
    legal = match.position.view(0)["legal"]
    sweep = next(move for move in legal if len(move["capture"]) == 4)
    blunder = next(move for move in legal if not move["capture"])
    make_move(match_id=match.pk, user_id=ana.pk, version=match.version, move=blunder)
    leaving.resign(match_id=match.pk, user_id=ana.pk)
    return fresh(match), sweep, blunder


def with_a_sure_lie_let_through(ana, luis):
    """The match, and the seat that at move 2 let pass three of the rank that it held most of."""
    match = dealt([ana, luis], "mentiroso", SEED)
    liar = match.position.turn
    hands = match.position.face_up()["hands"]
    ranks = [int(card[:-1]) for card in hands[1 - liar]]
    claim = max(ranks, key=ranks.count)
    for seat, count in ((liar, 3), (1 - liar, 1)):
        move = {"type": "play", "cards": hands[seat][:count], "claim": claim}
        make_move(match_id=match.pk, user_id=(ana, luis)[seat].pk, version=fresh(match).version, move=move)
    leaving.resign(match_id=match.pk, user_id=ana.pk)
    return fresh(match), 1 - liar


def review(match):
    """For a match of one piece, with no worker."""
    reviewing.begin(match)
    reviewing.review_piece(match.pk, 0)
    return Review.objects.get(match=match)
