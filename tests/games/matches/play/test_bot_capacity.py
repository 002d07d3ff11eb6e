from games.matches.play.bot_capacity import bots_are_behind
from games.matches.play.timeouts import sweep
from tests.tables import expert_to_move, let_time_pass, play_turn


def test_bots_are_behind_from_five_seconds_after_the_pause_until_the_move(users, settings):
    settings.BOT_DELAY = 1
    match = expert_to_move(users[0])
    let_time_pass(5.1)
    sweep()
    assert not bots_are_behind()
    for seconds in (1, 600):
        let_time_pass(seconds)
        assert bots_are_behind()
        sweep()  # which puts off the match's due time
        assert bots_are_behind()
    play_turn(match)
    assert not bots_are_behind()


def test_a_slow_person_is_not_a_slow_bot(users):
    match = play_turn(expert_to_move(users[0]))
    let_time_pass(match.turn_seconds + match.reserve_seconds)
    assert not bots_are_behind()
