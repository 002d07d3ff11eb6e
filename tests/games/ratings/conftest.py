import pytest

from accounts.models import User


@pytest.fixture
def ana(db):
    return User.objects.create_user("ana")


@pytest.fixture
def luis(db):
    return User.objects.create_user("luis")


@pytest.fixture
def eva(db):
    return User.objects.create_user("eva")
