import pytest


@pytest.fixture
def users(make_user):
    return [make_user(name) for name in ("ana", "bea", "carlos", "dani", "eva")]
