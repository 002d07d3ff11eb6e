from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from games.web.matchmaking.models import Invitation, Lapse, Ticket


@pytest.fixture
def player(db, make_user):
    """A logged-in client, with its `user`."""

    def player(name=None, *, user=None, **fields):
        client = Client()
        client.user = user or make_user(name, **fields)
        client.force_login(client.user)
        return client

    return player


@pytest.fixture
def wait():
    """Move matchmaking's stored times back, which is what waiting does."""

    def wait(seconds, *, pages_open=True):
        for model, names in {
            Ticket: ["joined_at", "took_bots_at", *([] if pages_open else ["seen_at"])],
            Invitation: ["sent_at", "expires_at"],
            Lapse: ["at", "wait_until"],
        }.items():
            model.objects.update(**{name: F(name) - timedelta(seconds=seconds) for name in names})

    return wait
