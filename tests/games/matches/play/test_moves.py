from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from common.refusals import Refusal
from games.matches.models import Move
from games.matches.output import log
from games.matches.output.audit import problem_with
from games.matches.output.state import current_state
from games.matches.play import moves
from games.ratings.models import RatingChange
from tests.tables import fresh, let_time_pass, make_move, play_out, play_site_turn, play_turn, start_match


@pytest.mark.parametrize(
    ("game", "people", "bots", "options"),
    [
        ("escoba", 1, ["random"], {}),
        ("escoba", 2, ["casual", "casual"], {"teams": True}),
        ("mentiroso", 2, ["casual"], {"jokers": True, "target": 3}),
    ],
)
def test_a_match_plays_to_its_target_and_passes_the_audit(users, game, people, bots, options):
    match = play_out(start_match(users[:people], game, bots=bots, options=options))

    assert (match.status, match.result["reason"], match.due_at) == ("finished", "target", None)
    assert max(seat.score for seat in match.seated) >= match.options["target"]
    assert problem_with(match) is None


def test_a_ranked_result_is_stored_with_its_rating_changes(users):
    match = play_out(start_match(users[:2], "mentiroso", ranked=True))

    players = current_state(match, None)["players"]
    winner, loser = (players[match.result["places"].index(place)]["rating"] for place in (1, 2))
    assert loser["after"] < loser["before"] == winner["before"] < winner["after"]
    assert problem_with(match) is None


def test_a_failure_while_rating_leaves_the_last_move_unmade(users):
    match = start_match(users[:2], "mentiroso", ranked=True)

    def refuse_ratings(execute, sql, *arguments):
        if sql.startswith("INSERT") and RatingChange._meta.db_table in sql:
            raise OSError
        return execute(sql, *arguments)

    with connection.execute_wrapper(refuse_ratings), pytest.raises(OSError):  # noqa: PT011
        play_out(match)

    assert fresh(match).status == "playing"
    assert problem_with(fresh(match)) is None


def test_refusals_come_in_the_protocols_order_and_change_nothing(users):
    match = start_match(users[:2])
    mover = match.seat_to_move.user_id
    waiting = next(seat for seat in match.seated if seat.user_id != mover)
    not_held = {"type": "play", "card": match.position.view(waiting.number)["hand"][0], "capture": []}

    for user_id, version, move, code in [
        (waiting.user_id, 0, {"type": "play"}, "bad_message"),
        (waiting.user_id, 0, not_held, "stale"),
        (waiting.user_id, match.version, not_held, "not_your_turn"),
        (None, match.version, not_held, "not_your_turn"),
        (mover, match.version, not_held, "illegal_move"),
    ]:
        with pytest.raises(Refusal) as refusal:
            make_move(match_id=match.id, user_id=user_id, version=version, move=move)
        assert refusal.value.code == code
    assert fresh(match).revision == match.revision


def test_a_repeated_bot_task_does_nothing(users):
    match = start_match(users[:1], bots=["casual", "casual"])
    while match.seat_to_move.number != 1:
        match = play_turn(match)
    for _ in range(2):
        play_site_turn(match_id=match.id, version=match.version)
    assert fresh(match).version == match.version + 1


def test_the_site_never_moves_for_someone_who_is_there(users):
    match = start_match(users[:2])
    play_site_turn(match_id=match.id, version=match.version)
    assert not match.moves.exists()


def test_the_log_is_the_current_hands_and_catching_up_crosses_hands(users):
    match = start_match(users[:2])
    assert log.of_hand(match)[0].public["number"] == 1
    while match.position.hand_number == 1:
        match = play_turn(match)

    kinds = [event.public["type"] for event in log.after(match, match.version - 1)]
    assert kinds[:3] == ["play", "score", "hand"]
    assert [event.public["type"] for event in log.of_hand(match)] == kinds[2:]
    assert sum(event.public["type"] == "hand" for event in log.after(match, 0)) == 2


def test_a_move_takes_the_same_few_queries_all_through_a_hand(users, django_assert_num_queries):
    match = play_turn(start_match(users[:2]))
    for _ in range(20):
        move, user_id = moves.choose_move(match), match.seat_to_move.user_id
        let_time_pass(0)
        # Heartbeats, the read, a lock and a write (on SQLite, two writes), and a savepoint's two ends.
        with django_assert_num_queries(6):
            make_move(match_id=match.id, user_id=user_id, version=match.version, move=move)
        match = fresh(match)


def test_simultaneous_copies_of_a_move_are_applied_once(site, make_user):
    match = start_match([make_user(), make_user()])
    copies = 4

    def send(arguments, barrier):
        barrier.wait()
        try:
            make_move(**arguments)
        except Refusal as refusal:
            return refusal.code
        finally:
            connection.close()
        return "applied"

    for made in range(1, 11):
        arguments = {
            "match_id": match.id,
            "user_id": match.seat_to_move.user_id,
            "version": match.version,
            "move": moves.choose_move(match),
        }
        with ThreadPoolExecutor(copies) as threads:
            outcomes = sorted(threads.map(send, [arguments] * copies, [Barrier(copies)] * copies))
        assert outcomes == ["applied", "stale", "stale", "stale"]
        assert Move.objects.filter(match=match).count() == made
        match = fresh(match)
