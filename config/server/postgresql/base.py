from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if pool := self.settings_dict["OPTIONS"].get("pool"):
            # The pool doubles its pause after each failure to connect, up to minutes. This starts it afresh.
            pool.update(reconnect_timeout=2, reconnect_failed=ConnectionPool.check)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """CONN_HEALTH_CHECKS would pause longer after each dead connection, and time out after a few."""
        connection = super().get_new_connection(conn_params)
        if self.pool:
            try:
                self.pool.check_connection(connection)
            except psycopg.Error:
                self.pool.drain()
                self.pool.putconn(connection)
                return super().get_new_connection(conn_params)
        return connection
