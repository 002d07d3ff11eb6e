"""Follows the SQL statements that an action makes, and can make one of them fail."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from unittest.mock import patch

from django.db import DatabaseError, OperationalError, connections

# The database's own errors, so that PostgreSQL aborts the transaction as it would.
FAILURES = {
    "sqlite": "SELECT made_to_fail()",
    "postgresql": "DO $$ BEGIN RAISE disk_full USING MESSAGE = 'made_to_fail'; END $$",
}
_SAVEPOINT_NAME = re.compile(r' "s\d+_x\d+"')


@dataclass(frozen=True)
class Statement:
    sql: str
    #: Whether it is a commit, or a write that needs none.
    commits: bool


@dataclass(frozen=True)
class Fault:
    number: int
    statement: Statement
    #: The statement took effect, and only the answer to it was lost.
    answer_lost: bool = False


def faults_of(statements):
    for number, statement in enumerate(statements):
        yield Fault(number, statement)
        if statement.commits:
            yield Fault(number, statement, answer_lost=True)


@contextmanager
def following(fault=None, *, on_commit):
    """Gives the list of statements so far. The fault's error does not come out."""
    connection, made = connections["default"], []
    paused = False

    def step(statement, run, fail):
        nonlocal paused
        if paused:
            return run()
        fails = fault and fault.number == len(made)
        made.append(statement)
        if fails and not fault.answer_lost:
            fail()
        result = run()
        if statement.commits:
            paused = True  # The observer's statements are not the action's.
            on_commit()
            connection.connection.commit()
            paused = False
        if fails:
            _lose_connection()
        return result

    def on_statement(execute, sql, params, many, context):
        commits = not (connection.in_atomic_block or sql.lstrip().startswith(("SELECT", "BEGIN", "PRAGMA")))
        fail = partial(context["cursor"]._execute, FAILURES[connection.vendor], None)
        statement = Statement(_SAVEPOINT_NAME.sub("", sql), commits)
        return step(statement, partial(execute, sql, params, many, context), fail)

    commit = partial(step, Statement("COMMIT", commits=True), connection._commit, _lose_connection)
    with connection.execute_wrapper(on_statement), patch.object(connection, "_commit", commit):
        try:
            yield made
        except DatabaseError as error:
            if "made_to_fail" not in str(error):
                raise
    if fault:
        assert made[fault.number : fault.number + 1] == [fault.statement], (
            "The action does not repeat its statements."
        )


def _lose_connection():
    raise OperationalError("made_to_fail")
