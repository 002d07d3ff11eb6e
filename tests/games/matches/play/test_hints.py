import pytest

from common.refusals import Refusal
from games.matches.play import bots
from games.matches.play.bots import hint
from tests.tables import fresh, make_move, play_turn, start_match

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", ["escoba", "mentiroso"])
def test_a_hint_is_a_legal_move_and_the_same_each_time(make_user, game):
    ana = make_user()
    match = start_match([ana], game, bots=["casual"])
    while match.seat_to_move.bot:
        match = play_turn(match)
    advice = hint(match_id=match.id, user_id=ana.pk)
    assert hint(match_id=match.id, user_id=ana.pk) == advice
    with pytest.raises(Refusal, match="not your turn"):
        hint(match_id=match.id, user_id=None)

    make_move(match_id=match.id, user_id=ana.pk, **advice)
    assert fresh(match).version == match.version + 1


def test_a_hint_that_cannot_be_worked_out_is_refused_in_words(make_user, monkeypatch):
    ana = make_user()
    match = start_match([ana], bots=["casual"])
    if match.seat_to_move.bot:
        match = play_turn(match)
    monkeypatch.setattr(bots, "bot_for", lambda game, level, effort: {"expert": abs}[level])
    with pytest.raises(Refusal, match="Try again"):
        hint(match_id=match.id, user_id=ana.pk)


@pytest.mark.parametrize("ranked", [False, True])
def test_a_table_of_bots_gives_hints_unless_it_is_ranked(make_user, ranked):
    match = start_match([make_user()], bots=["casual"])
    match.ranked = ranked
    assert match.allows_hints is not ranked


def test_there_are_no_hints_against_a_person(make_user):
    match = start_match([make_user(), make_user()], bots=["casual"])
    for seat in match.seated:
        with pytest.raises(Refusal, match="only for casual tables"):
            hint(match_id=match.id, user_id=seat.user_id)
