from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.sessions import SessionStore

pytestmark = pytest.mark.django_db


def test_a_session_that_django_stored_is_read_until_it_expires():
    stored = db.SessionStore()
    stored["name"] = "Ana"
    stored.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(minutes=1))
    assert SessionStore(stored.session_key)["name"] == "Ana"

    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    expired = SessionStore(stored.session_key)
    assert (dict(expired), expired.session_key) == ({}, None)
