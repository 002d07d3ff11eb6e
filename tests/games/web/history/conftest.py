import pytest

from games.matches.play.leaving import resign
from tests.tables import start_match


@pytest.fixture
def ana(db, client, make_user):
    client.force_login(user := make_user("ana"))
    return user


@pytest.fixture
def luis(db, make_user):
    return make_user("luis")


@pytest.fixture
def resigned_by():
    def resigned(loser, users, *game, **table):
        match = start_match(users, *game, **table)
        resign(match_id=match.id, user_id=loser.pk)
        return match

    return resigned
