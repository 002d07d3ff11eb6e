from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def users(db, make_user):
    return [make_user(name) for name in ("ana", "luis", "marta", "pepe")]


@pytest.fixture
def tick(monkeypatch):
    """Time stands still, except when a test adds seconds to it."""
    moments = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: moments[-1])
    return lambda seconds: moments.append(moments[-1] + timedelta(seconds=seconds))
