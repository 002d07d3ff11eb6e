import pytest
from django.test import Client

from accounts.models import User
from accounts.notifications.delivery import outbox
from accounts.notifications.delivery.models import Delivery, GatheredMail
from accounts.personal_data import delete_account
from config.server.monitoring.logs import scrub
from tests.running_site import free_port


def test_it_is_in_the_readers_language_with_users_text_in_the_body_alone(
    tell, deliver, mail_server, settings
):
    settings.PUBLIC_URL = "https://club.example.org"
    User.objects.update(browser_language="es")
    tell(text="<b>&\r\nBcc: spy@example.org")
    deliver()
    [mail] = mail_server.mails
    assert (mail["To"], mail["Subject"]) == ("ana@example.org", "[Tapete] Tu cuenta")
    assert "spy" not in str(mail.items())
    for part in (
        "Hola, ana",
        "<b>&",
        "https://club.example.org/notifications/open/?about=thing:1&to=/rules/",
    ):
        assert part in mail.get_content()


def test_an_address_that_is_no_longer_confirmed_gets_nothing(tell, deliver, mail_server):
    tell()
    outbox.post()
    User.objects.update(email_confirmed=False)
    deliver()
    assert not mail_server.mails


def test_one_click_stops_it_but_a_get_does_not(tell, deliver, mail_server, phone):
    stranger = Client(enforce_csrf_checks=True)
    tell()
    deliver()
    [mail] = mail_server.mails
    link = mail["List-Unsubscribe"].strip("<> ")
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in mail.get_content()
    assert scrub(link).endswith("/***/")

    assert stranger.get(link).status_code == 200
    tell()
    deliver()
    assert len(mail_server.mails) == 2

    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    tell("alarm")
    deliver()
    assert (len(mail_server.mails), len(phone.pushes)) == (2, 3)

    User.objects.update(email="new@example.org")
    assert stranger.post(link).status_code == 403


@pytest.mark.parametrize("trouble", ["down", "451 Not now, ana@example.org"])
def test_it_comes_once_the_server_is_back(trouble, tell, deliver, mail_server, settings, time, caplog):
    if trouble == "down":
        settings.EMAIL_PORT = free_port()
    else:
        mail_server.answers.append(trouble)
    tell()
    deliver()
    assert "Can't send a notification by mail" in caplog.text
    assert "ana@" not in caplog.text
    settings.EMAIL_PORT = mail_server.port
    time.passes(minutes=1)
    deliver()
    assert (len(mail_server.mails), Delivery.objects.count()) == (1, 0)


def test_deletion_forgets_when_the_last_one_went(ana, time):
    GatheredMail.objects.create(user=ana, sent_at=time.now)
    delete_account(ana)
    assert not GatheredMail.objects.exists()
