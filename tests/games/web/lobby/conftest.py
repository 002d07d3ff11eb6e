import pytest


@pytest.fixture
def ana(client, make_user):
    client.force_login(user := make_user())
    return user
