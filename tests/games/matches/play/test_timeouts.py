"""On its own, because a test with real commits empties the database, and must run after the others."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.matches.models import MatchTarget
from games.matches.play.changes import locked
from games.matches.play.timeouts import sweep
from tests.tables import let_time_pass, start_match


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one lock for all")
def test_a_locked_match_holds_up_no_other_timeout(transactional_db, tick, users):
    def sweep_and_leave():
        sweep()
        connection.close()

    MatchTarget.objects.get_or_create(game="escoba", value=21)
    held, other = start_match(users[:2]), start_match(users[2:])
    let_time_pass(600)
    with ThreadPoolExecutor(1) as thread, locked(held.pk):
        thread.submit(sweep_and_leave).result(timeout=30)
    assert (held.moves.count(), other.moves.count()) == (0, 1)
