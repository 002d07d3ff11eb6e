"""Runs an action once to learn its statements and its effect, then once more for each way to fail.

The database must be as before or as after, with nothing published early.
"""

import random
from contextlib import suppress
from functools import partial

from common.refusals import Refusal
from tests.chance import drawn_from
from tests.half_written.database import differences, dump, restore, rewind_ids
from tests.half_written.failing import faults_of, following
from tests.half_written.listening import listening


def fail_each_statement(action, *, again=None, in_steps=False, ignoring=(), losing=()):
    """Leaves the database as one clean run does, and returns what that run published and queued.

    `again` is what is done after a failure, if not the action itself. An action `in_steps` may stop after
    any of its commits. `ignoring` names, as `table.column`, what may differ until it has been done again,
    and `losing` what may differ even then.
    """
    before, steps, retried, chance = dump(), [], [], _Chance()
    with drawn_from(chance.urandom):

        def run(start, job=action, fault=None, on_commit=lambda: None):
            def committed():
                chance.commit()
                on_commit()

            rewind_ids(start)
            chance.roll_back()
            with listening() as heard, following(fault, on_commit=committed) as statements:
                job()
            return statements, heard

        statements, news = run(before, on_commit=lambda: steps.append(dump()))
        present = after = dump()
        assert differences(before, after), "The action changes nothing."
        assert steps[-1:] == [after], "The action writes by some way that is not followed."
        wholes = [before, *(steps if in_steps else [after])]

        for fault in faults_of(statements):
            restore(before, present=present)
            chance.start_over()
            _, early = run(before, fault=fault)
            present = left = dump()
            torn = min((differences(left, whole, [*ignoring, *losing]) for whole in wholes), key=len)
            assert not torn, f"Half-written in {torn} by {fault}"
            undone = not differences(left, before, ignoring)
            assert not (undone and early), f"Announced with no commit, by {fault}"

            if left in retried and not fault.statement.commits:
                continue  # The next run is itself an attempt from here, and must make the same statements.
            retried.append(left)
            _, late = run(left, partial(_unless_refused, again or action))
            present = dump()
            wrong = differences(present, after, losing)
            assert not wrong, f"Wrong in {wrong} when done again after {fault}"
            assert early + late <= news, f"Announced twice after {fault}"
            assert late == news or not undone, f"Only {late} of {news} announced after {fault}"
        restore(after, present=present)
    return news


def _unless_refused(action):
    with suppress(Refusal):  # as a move is that was made already
        action()


class _Chance:
    """Stands in for the system's randomness, and is rolled back with the database."""

    def __init__(self):
        self._source = random.Random(0)
        self._first = self._committed = self._source.getstate()

    def urandom(self, size):
        return self._source.randbytes(size)

    def commit(self):
        self._committed = self._source.getstate()

    def roll_back(self):
        self._source.setstate(self._committed)

    def start_over(self):
        self._committed = self._first
