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


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    """A block at whose end the site does what it leaves for after a commit."""
    return lambda: django_capture_on_commit_callbacks(execute=True)
