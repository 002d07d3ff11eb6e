import pytest

from games.matches.play.leaving import resign
from games.web.profiles.counting import count_waiting
from tests.tables import fresh, start_match


@pytest.fixture
def ana(make_user):
    return make_user("ana")


@pytest.fixture
def luis(make_user):
    return make_user("luis")


@pytest.fixture
def beat():
    def play(winner, loser, **table):
        match = start_match([winner, loser], **table)
        resign(match_id=match.id, user_id=loser.pk)
        count_waiting()
        return fresh(match)

    return play
