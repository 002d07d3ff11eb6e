import pytest

from common.refusals import Refusal
from games.matches.output.audit import problem_with
from games.matches.output.state import current_state
from games.matches.play import leaving, moves
from games.matches.play.timeouts import sweep
from tests.tables import fresh, let_time_pass, make_move, play_out, play_site_turn, play_turn, start_match


def time_out(match, seat, times):
    """Let one seat's clock run out, while the others play."""
    for _ in range(times):
        while match.seat_to_move.number != seat:
            match = play_turn(match)
        let_time_pass(200)
        sweep()
        match = fresh(match)
    return match


def resign(match, seat):
    leaving.resign(match_id=match.id, user_id=match.chairs[seat].user_id)
    return fresh(match)


def test_resigning_a_match_for_two_loses_it(users):
    before = start_match(users[:2], ranked=True)
    match = resign(before, 0)

    assert match.result == {"reason": "resigned", "scores": [0, 0], "places": [2, 1], "left": [0]}
    assert match.version > before.version
    assert problem_with(match) is None
    for user in users[:2]:
        view = current_state(match, user.pk)["view"]
        assert (view["turn"], view["legal"]) == (None, [])


def test_three_timeouts_in_a_row_abandon_it(users):
    match = time_out(start_match(users[:2]), 1, times=2)
    match = play_turn(play_turn(match))
    match = time_out(match, 1, times=2)
    assert match.status == "playing"
    match = time_out(match, 1, times=1)

    assert (match.result["reason"], match.result["places"], match.result["left"]) == (
        "abandoned",
        [1, 2],
        [1],
    )
    assert problem_with(match) is None


def test_the_match_goes_on_without_a_leaver_who_then_comes_last(users):
    before = start_match(users[:3])
    match = resign(before, 1)
    assert match.version == before.version
    match = play_out(match)

    assert (match.result["reason"], match.result["places"][1], match.result["left"]) == ("target", 3, [1])
    assert {(move.seat, move.auto) for move in match.moves.all()} == {(0, False), (1, True), (2, False)}
    assert problem_with(match) is None


def test_leavers_share_the_last_place_and_are_listed_in_order(users):
    match = resign(resign(start_match(users[:3]), 2), 0)
    assert (match.result["places"], match.result["left"]) == ([2, 1, 2], [2, 0])


def test_a_pair_plays_on_until_both_have_left(users):
    match = resign(start_match(users, options={"teams": True}), 1)
    assert match.status == "playing"
    assert resign(match, 3).result["places"] == [1, 2]


def test_bots_do_not_play_on_when_the_last_person_leaves(users):
    match = time_out(start_match(users[:1], bots=["casual", "casual"]), 0, times=3)
    assert (match.result["reason"], match.result["places"][0]) == ("abandoned", 3)


def test_a_match_that_everyone_walks_away_from_ends(users):
    match = start_match(users, "mentiroso")
    for _ in range(40):
        let_time_pass(200)
        sweep()
        match = fresh(match)
        if match.seat_to_move and match.seat_to_move.left:
            match = play_turn(match)
    assert match.status == "finished"
    assert problem_with(match) is None


def test_someone_who_timed_out_can_reclaim_the_seat_from_a_queued_task(users):
    match = time_out(start_match(users[:3]), 0, times=3)
    match = play_turn(play_turn(match))
    assert match.seat_to_move.left == "timed_out"
    leaving.reclaim(match_id=match.id, user_id=users[0].pk)
    play_site_turn(match_id=match.id, version=match.version)

    assert fresh(match).version == match.version
    assert play_out(fresh(match)).result["left"] == []


def test_someone_who_resigned_cannot_come_back(users):
    match = start_match(users[:3])
    seat = match.seat_to_move
    match = resign(match, seat.number)
    leaving.reclaim(match_id=match.id, user_id=seat.user_id)
    with pytest.raises(Refusal) as refusal:
        make_move(
            match_id=match.id, user_id=seat.user_id, version=match.version, move=moves.choose_move(match)
        )
    assert refusal.value.code == "not_your_turn"
