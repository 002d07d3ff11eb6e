"""Left to SQLite, a writer sleeps and tries again ever more seldom, so whoever has waited longest loses.

Here the threads of a process queue before they ask. SQLite's own wait is left for other processes.
"""

import sqlite3
from collections.abc import Callable
from typing import Any

from django.db.backends.sqlite3 import base

from common.write_turns import WriteTurns

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")

_turns_by_file: dict[str, WriteTurns] = {}


class Connection(sqlite3.Connection):
    """Has the turn for as long as it has SQLite's write lock: a transaction, or one statement outside any."""

    def __init__(self, database: str, *, timeout: float, **options: Any) -> None:
        super().__init__(database, timeout=timeout, **options)
        self.turns = _turns_by_file.setdefault(str(database), WriteTurns())
        self.seconds_to_wait = timeout
        self.has_turn = False

    def take_turn(self) -> None:
        self.has_turn = self.turns.take(seconds=self.seconds_to_wait)
        if not self.has_turn:
            raise sqlite3.OperationalError("database is locked")

    def end_turn(self) -> None:
        if self.has_turn and not self.in_transaction:
            self.has_turn = False
            self.turns.end()

    def commit(self) -> None:
        super().commit()  # if it fails, Django rolls back
        self.end_turn()

    def rollback(self) -> None:
        super().rollback()  # if it fails, Django closes the connection
        self.end_turn()

    def close(self) -> None:
        super().close()
        if self.has_turn:
            self.has_turn = False
            self.turns.end()


class Cursor(base.SQLiteCursorWrapper):
    connection: Connection

    def execute(self, query: str, params: Any = None) -> Any:
        return self._in_turn(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> Any:
        return self._in_turn(super().executemany, query, param_list)

    def close(self) -> None:
        super().close()
        self.connection.end_turn()

    def _in_turn(self, execute: Callable[[str, Any], Any], query: str, params: Any) -> Any:
        if not self.connection.has_turn and query.lstrip()[:6].upper().startswith(WRITES):
            self.connection.take_turn()
        try:
            execute(query, params)
        except BaseException:
            self.connection.end_turn()
            raise
        if self.description is None:  # a write that returns rows goes on until they are read
            self.connection.end_turn()
        return self


class DatabaseWrapper(base.DatabaseWrapper):
    def get_connection_params(self) -> dict[str, Any]:
        return {**super().get_connection_params(), "factory": Connection}

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)
