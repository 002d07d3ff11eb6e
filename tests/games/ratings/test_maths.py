from hypothesis import given, settings
from hypothesis import strategies as st

from games.ratings.maths import NEWCOMER, Player, Side, Skill, skills_after

SKILLS = st.builds(Skill, st.floats(200, 3000), st.floats(20, 200))
TABLES = st.lists(st.tuples(SKILLS, st.integers(0, 3), st.booleans()), min_size=2, max_size=5)


def alone(places, left=()):
    return [
        Side(players=(Player(seat=seat, user_id=seat, left=seat in left),), place=place)
        for seat, place in enumerate(places)
    ]


def gains_among_equals(sides):
    before = {player.seat: NEWCOMER for side in sides for player in side.players}
    after = skills_after(sides, before)
    return [after[seat].mu - NEWCOMER.mu for seat in sorted(after)]


def test_newcomers_start_at_1500_and_one_gains_what_the_other_loses():
    after = skills_after(alone([2, 1]), {0: NEWCOMER, 1: NEWCOMER})
    assert (NEWCOMER.shown, after[0].shown, after[1].shown) == (1500, 1470, 1530)
    assert after[0].sigma < NEWCOMER.sigma


def test_fourth_gains_less_than_the_tied_seconds():
    first, second, also_second, fourth, fifth = gains_among_equals(alone([1, 2, 2, 4, 5]))
    assert first > second == also_second > fourth > fifth


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TABLES)
def test_a_winner_never_falls_and_a_leaver_never_rises(table):
    before = {seat: skill for seat, (skill, _, _) in enumerate(table)}
    places = [1 + sum(other > score for _, other, _ in table) for _, score, _ in table]
    left = {seat for seat, (_, _, has_left) in enumerate(table) if has_left}
    after = skills_after(alone(places, left), before)
    for seat, place in enumerate(places):
        assert after[seat].sigma > 1
        if seat in left:
            assert after[seat].mu < before[seat].mu
        elif place == 1:
            assert after[seat].shown >= before[seat].shown


def test_a_leaver_loses_even_if_the_partner_wins():
    winners = Side(players=(Player(seat=0, user_id=0), Player(seat=2, user_id=2, left=True)), place=1)
    losers = Side(players=(Player(seat=1, user_id=1), Player(seat=3, user_id=3)), place=2)
    stayed, loser, left, other_loser = gains_among_equals([winners, losers])
    assert stayed > 0 > loser == other_loser == left
