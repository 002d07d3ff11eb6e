from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from config.server.postgresql.watch import SECONDS_TO_CONNECT, WatchedConnection, watch


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if pool := self.settings_dict["OPTIONS"].get("pool"):
            # The pool doubles its pause after each failure to connect, up to minutes. This starts it afresh.
            pool.update(reconnect_timeout=2, reconnect_failed=ConnectionPool.check)
            pool.update(connection_class=WatchedConnection)

    def get_connection_params(self) -> dict[str, Any]:
        return {"connect_timeout": SECONDS_TO_CONNECT, **super().get_connection_params()}

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """CONN_HEALTH_CHECKS would pause longer after each dead connection, and time out after a few."""
        if not self.pool:
            return super().get_new_connection(conn_params)
        watch.address = conn_params
        connection = self._take_from_pool(conn_params)
        try:
            self.pool.check_connection(connection)
        except psycopg.Error:
            self.pool.drain()
            self.pool.putconn(connection)
            return self._take_from_pool(conn_params)
        return connection

    def _take_from_pool(self, conn_params: dict[str, Any]) -> Any:
        watch.refuse_if_hung()
        try:
            return super().get_new_connection(conn_params)
        except PoolTimeout:
            watch.suspect()
            raise
