import pytest

from accounts.models import User


@pytest.fixture
def jose(db):
    return User.objects.create_user("José", "jose@example.org", "siete de oros")
