"""What a tournament's table asks of the database besides its moves. A round multiplies it by 256."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.callers import identify
from games.matches.models import Match
from games.matches.play import leaving, presence
from games.matches.setup import seating
from games.matches.timing import downtime
from games.web.profiles.counting import count
from games.web.table.chat import TableChat
from tests.tournaments import building
from tournaments.engine.matches import online_tables

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL adds a statement for each lock"),
]


@contextmanager
def costs(*, reads, writes):
    with CaptureQueriesContext(connection) as queries:
        yield
    statements = [query["sql"].strip() for query in queries if "SAVEPOINT" not in query["sql"]]
    read = sum(statement.startswith("SELECT") for statement in statements)
    assert (read, len(statements) - read) == (reads, writes), "\n".join(statements)


@pytest.fixture
def tournament(make_user):
    people = [make_user() for _ in range(6)]
    return building.make_tournament("swiss", people, online=True, started=True, rated=True)


@pytest.fixture
def match(tournament):
    online_tables.attend(tournament)
    return Match.objects.first()


def test_opening_tables_reads_once_for_them_all(tournament):
    downtime.beat("web")
    with costs(reads=7, writes=3 * 4):
        online_tables.attend(tournament)


def test_coming_to_the_table_and_leaving(match, client):
    user = match.seated[0].user
    who = {"match_id": match.pk, "user_id": user.pk}
    client.force_login(user)
    cookie = f"sessionid={client.session.session_key}".encode()
    headers = [(b"host", b"testserver"), (b"origin", b"http://testserver"), (b"cookie", cookie)]
    with costs(reads=2, writes=0):
        assert identify({"path": "/", "headers": headers}).user_id == user.pk
    with costs(reads=1, writes=3):
        presence.arrive(**who, channel="first")
    with costs(reads=4, writes=0):
        TableChat(match.pk, user.pk, "first", None)._read()
    with costs(reads=2, writes=2):
        seating.get_ready(**who, cut="")
    with costs(reads=1, writes=0):
        seating.get_ready(**who, cut="")
    with costs(reads=1, writes=1):
        presence.arrive(**who, channel="after a crash")
    with costs(reads=3, writes=1):
        presence.depart(channel="first")


def test_the_end_of_a_rated_match(tournament, match):
    for seat in match.seated:
        seating.get_ready(match_id=match.pk, user_id=seat.user_id, cut="")
        presence.arrive(match_id=match.pk, user_id=seat.user_id, channel=seat.name)
    with costs(reads=7, writes=11):
        leaving.resign(match_id=match.pk, user_id=match.seated[0].user_id)
    with costs(reads=1, writes=0):
        presence.depart(channel=match.seated[0].name)
    with costs(reads=5, writes=3):
        online_tables.attend(tournament)
    with costs(reads=9, writes=3):
        count(match.pk)
