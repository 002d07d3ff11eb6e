import pytest
from django.db import connection

from config.server.postgresql import watch

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL has a pool")


def test_a_pool_full_of_dead_connections_fails_no_query(db):
    pooled = connection.copy("pooled")
    pooled.pool.open()
    try:
        held = [pooled.pool.getconn() for _ in range(pooled.pool.max_size)]
        with connection.cursor() as cursor:
            for each in held:
                pooled.pool.putconn(each)
                cursor.execute("SELECT pg_terminate_backend(%s, 10000)", [each.info.backend_pid])
        with pooled.cursor() as cursor:
            cursor.execute("SELECT 15")
            assert cursor.fetchone() == (15,)
    finally:
        pooled.close()
        pooled.close_pool()


def test_a_slow_statement_is_left_to_finish_while_the_server_answers(db, monkeypatch):
    monkeypatch.setattr(watch, "SECONDS_TO_SUSPECT", 0.01)
    with connection.cursor() as cursor:
        cursor.execute("SELECT 15 FROM pg_sleep(0.5)")
        assert cursor.fetchone() == (15,)
