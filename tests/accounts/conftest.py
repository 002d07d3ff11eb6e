import pytest

from accounts.models import User
from config import environment


@pytest.fixture
def jose(db):
    return User.objects.create_user("José", "jose@example.org", "siete de oros")


@pytest.fixture
def no_mail_server(settings, monkeypatch):
    monkeypatch.delenv("EMAIL_URL", raising=False)
    settings.EMAIL_BACKEND = environment.mail()["EMAIL_BACKEND"]
