from datetime import datetime

import pytest
from django.utils import timezone

from tests.tables import let_time_pass


@pytest.fixture(autouse=True)
def _clock_stands_still(transactional_db, monkeypatch):
    """So that two runs of an action store the same times, and no outage is found."""
    now = timezone.now()

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return now

    monkeypatch.setattr(timezone, "datetime", Stopped)
    let_time_pass(0)


@pytest.fixture
def users(make_user):
    return [make_user(name) for name in ("ana", "luis", "marta", "pepe")]
