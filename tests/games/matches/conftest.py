import pytest


@pytest.fixture
def users(db, make_user):
    return [make_user(name) for name in ("ana", "luis", "marta", "pepe")]
