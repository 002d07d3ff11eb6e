"""Finished matches with a known mistake in them."""

from itertools import count

from games.bots.review import Decision, is_sound
from games.matches.models import Match
from games.matches.play import leaving
from games.matches.setup import seating
from games.practice.sandbox import Sandbox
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
    for seat, cards in ((liar, 3), (1 - liar, 1)):
        move = {"type": "play", "cards": hands[seat][:cards], "claim": claim}
        make_move(match_id=match.pk, user_id=(ana, luis)[seat].pk, version=fresh(match).version, move=move)
    leaving.resign(match_id=match.pk, user_id=ana.pk)
    return fresh(match), 1 - liar


def review_in_format_1(match, seat):
    """What release 1 stored for `with_a_sure_lie_let_through`, handed on as the idle site does."""
    remark = {"move": 2, "seat": seat, "verdict": "missed_lie", "chance": 1.0, "provable": True}
    claim = match.moves.earliest("version").move["claim"]
    remark |= {"challenged": False, "claim": claim, "count": 3, "held": 3, "by": 1 - seat, "pile": 3}
    seats = [{"challenges": 0, "missed_lies": 0, "hopeless": 0, "moments": []} for _ in range(2)]
    seats[seat] |= {"missed_lies": 1, "moments": [2]}
    result = {"format": 1, "seats": seats, "remarks": [remark]}
    Review.objects.create(match=match, total=2, done=2, result=result)
    reviewing.hand_on(match, result)


def with_a_mentiroso_mistake(ana, luis):
    """A reviewed match, and the remark on its last move: both shed blindly until the coach faults one."""
    match = dealt([ana, luis], "mentiroso", SEED)
    sandbox = Sandbox.at(match.rules, match.options, match.shuffle, [], seat=0)
    for number in count(1):
        seat = sandbox.position.turn
        view, log = sandbox.position.view(seat), sandbox.log_of(seat)
        move = {"type": "play", "cards": view["hand"][-3:], "claim": 12}
        if view["discarding"]:
            move = {"type": "discard", "ranks": view["quartets"]}
        make_move(match_id=match.pk, user_id=(ana, luis)[seat].pk, version=fresh(match).version, move=move)
        if not is_sound("mentiroso", Decision(number, view, log, move, auto=False)):
            break
        sandbox = sandbox.after(move)
    leaving.resign(match_id=match.pk, user_id=ana.pk)
    return fresh(match), review(fresh(match)).result["remarks"][-1]


def review(match):
    """With no worker."""
    reviewing.begin(match)
    while (stored := Review.objects.get(match=match)).result is None:
        reviewing.review_piece(match.pk, stored.done)
    return stored
