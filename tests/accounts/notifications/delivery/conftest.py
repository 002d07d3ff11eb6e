from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from accounts.notifications.delivery import outbox
from accounts.notifications.inbox import notify
from accounts.notifications.kinds import KINDS, Kind


class Time:
    """The site's date. It starts at noon in Madrid."""

    def __init__(self):
        self.now = datetime(2027, 1, 15, 11, tzinfo=UTC)

    def passes(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time


@pytest.fixture
def sending(transactional_db, time, settings, mail_server, monkeypatch):
    """To the stand-ins alone, with one kind of each sort, and no task queued for a worker."""
    settings.PUSH_TO_LOOPBACK = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port
    monkeypatch.setattr("accounts.notifications.inbox.enqueue", lambda task: None)

    def word(facts):
        return facts.get("text") or gettext("Log out")

    for name, can_wait, gathered in [("news", True, False), ("alarm", False, False), ("turn", True, True)]:
        kind = Kind(name, gettext_lazy("Your account"), word, can_wait, gathered, push=True, mail=True)
        monkeypatch.setitem(KINDS, name, kind)


@pytest.fixture
def ana(sending, make_user):
    return make_user("ana", email="ana@example.org", email_confirmed=True)


@pytest.fixture
def phone(ana, push_service):
    return push_service.device_of(ana)


@pytest.fixture
def tell(ana):
    def tell(kind="news", text="", *, about="thing:1", user=ana, **more):
        notify([user.pk], kind, about=about, url="/rules/escoba/", facts={"text": text}, **more)

    return tell


@pytest.fixture
def deliver():
    """What the task does, but in this thread."""

    def deliver():
        outbox.post()
        for route in set(outbox.due().values_list("route", flat=True)):
            while outbox.send_next(route):
                pass

    return deliver
