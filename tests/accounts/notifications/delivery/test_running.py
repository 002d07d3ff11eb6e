"""A running site's own worker, a real SMTP server, and a push service that decrypts what it gets."""

from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone

from accounts.notifications.choices import choose
from accounts.notifications.delivery.models import Delivery
from accounts.notifications.inbox import notify
from accounts.notifications.kinds import KINDS
from accounts.notifications.models import Channel
from accounts.notifications.wording import worded
from accounts.preferences import as_read_by
from tests.running_site import wait_until

#: Enough for the words of every kind.
FACTS = {
    "game": "escoba",
    "pace": "slow",
    "ranked": True,
    "accepted": True,
    "ready": False,
    "left": False,
    "until": "2027-01-15T12:00:00+00:00",
    "outcome": "won",
    "start": 1_800_000_000,
    "check_in": 0,
    "tournament": "Copa",
    "round": 1,
    "terms": {},
    "too_few": False,
    "reason": "spam",
    "subject": "player",
    "remedy": "warn",
    "undone": False,
    "no_room": False,
    "text": "Se juega en el bar.",
    "moved": False,
    "more": False,
    "places": [1, 2],
    "scores": [21, 9],
    "absent": [False, False],
    **dict.fromkeys(["deadline", "proposed", "expires", "stands", "at"], 1_800_000_000),
}


def test_every_kind_arrives_both_ways_though_the_worker_is_killed(
    mailing_site, mail_server, push_service, make_user, settings
):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"  # as the site's is
    where_it_is_noon = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    ana = make_user(email="ana@example.org", email_confirmed=True, language="es", time_zone=where_it_is_noon)
    phone = push_service.device_of(ana)
    choose(ana, {(kind, channel): True for kind in KINDS for channel in Channel})
    mail_server.hold()
    push_service.hold()
    with transaction.atomic():
        notify([ana.pk], "your_turn", about="undone", url="/", facts=FACTS)
        transaction.set_rollback(True)
    with transaction.atomic():
        for kind in KINDS:
            notify([ana.pk], kind, about=kind, url="/", facts=FACTS)

    wait_until(lambda: mail_server.held and push_service.held)
    mailing_site.stop()
    mail_server.release()
    push_service.release()
    assert (phone.pushes, mail_server.mails, Delivery.objects.count()) == ([], [], 2 * len(KINDS))
    Delivery.objects.update(due_at=timezone.now())  # the dead worker's claims run out, and the gathering ends
    mailing_site.start()
    wait_until(lambda: not Delivery.objects.exists())

    with as_read_by(ana):
        told = worded(ana.notifications.all())
    assert len(told) == len(KINDS) >= 11
    assert sorted(push.data["text"] for push in phone.pushes) == sorted(text for _, text in told)
    mailed = "".join(mail.get_content() for mail in mail_server.mails).replace("\r", "")
    assert [mailed.count(f"{text}\n{mailing_site.url}{row.link}\n") for row, text in told] == [1] * len(told)
    assert "undone" not in mailed
