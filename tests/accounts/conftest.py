import pytest
from django.core.cache import cache

from accounts.models import User


@pytest.fixture(autouse=True)
def _forget_attempts():
    cache.clear()


@pytest.fixture
def jose(db):
    return User.objects.create_user("José", "jose@example.org", "siete de oros")
