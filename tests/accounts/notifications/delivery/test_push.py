import json
import sys
import time as system
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.test import Client
from django.urls import reverse
from django.utils.http import http_date

from accounts.models import User
from accounts.moderation.suspension import restore, suspend
from accounts.notifications.delivery import devices
from accounts.notifications.delivery.models import Delivery, Device
from accounts.notifications.delivery.push_services import service_of
from accounts.personal_data import delete_account, export
from tests.conftest import PASSWORD
from tests.processes import run
from tests.stand_ins import PushService

DEVICE = "/notifications/device/"
NEW_PASSWORD = {"password1": "sota-de-bastos-8", "password2": "sota-de-bastos-8"}


@pytest.mark.parametrize(
    ("address", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/dA-_1:APA91b", "google"),
        ("https://jmt17.google.com/fcm/send/a", "google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAAA=", "mozilla"),
        ("https://web.push.apple.com/QGx", "apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%3d", "microsoft"),
        ("http://fcm.googleapis.com/a", None),
        ("https://fcm.googleapis.com:8443/a", None),
        ("https://fcm.googleapis.com.example.invalid/a", None),
        ("https://fcm.googleapis.com@example.invalid/a", None),
        ("https://example.invalid\\@fcm.googleapis.com/a", None),
        ("https://example.invalid/.push.apple.com/a", None),
        ("https://example.invalid#.push.apple.com/a", None),
        ("https://notpush.apple.com/a", None),
        ("https://storage.googleapis.com/a", None),
        ("https://fcm.googleapis.com/a\n", None),
        ("https://fcm.googleapis.com/ñ", None),
        pytest.param("https://fcm.googleapis.com/" + "a" * 2000, None, id="long"),
        ("http://127.0.0.1:8000/a", None),
        ("https://localhost/a", None),
        ("", None),
    ],
)
def test_only_the_known_services_are_addresses(address, service):
    assert service_of(address) == service


def test_a_push_has_what_the_service_and_the_worker_need(ana, tell, deliver, phone, time, monkeypatch):
    monkeypatch.setattr("accounts.badge._counters", [lambda user_ids: {ana.pk: 3}])
    tell("news", "🃏" * 5000)
    deliver()
    tell("alarm", due_at=time.now + timedelta(minutes=5))
    tell("news", about="thing:2")
    deliver()
    news, alarm, other = phone.pushes
    assert (news.data["url"], news.data["badge"], len(news.data["text"])) == ("/rules/escoba/", 3, 300)
    assert (news.headers["TTL"], news.headers["Urgency"]) == ("86400", "normal")
    assert (alarm.headers["TTL"], alarm.headers["Urgency"]) == ("300", "high")
    assert news.headers["Topic"] == alarm.headers["Topic"] != other.headers["Topic"]


@pytest.mark.parametrize(("status", "devices_left"), [(404, 0), (410, 0), (413, 1)])
def test_a_final_answer_is_not_retried(status, devices_left, tell, deliver, phone):
    phone.answers.append((status, {}))
    tell()
    deliver()
    assert (Device.objects.count(), Delivery.objects.count()) == (devices_left, 0)


@pytest.mark.parametrize(("asked", "minutes"), [("600", 10), ("date", 10), ("9" * 400, 24 * 60)])
def test_a_device_gets_nothing_until_retry_after(asked, minutes, tell, deliver, phone, time):
    phone.answers.append((429, {"Retry-After": http_date(system.time() + 600) if asked == "date" else asked}))
    tell()
    deliver()
    time.passes(minutes=minutes - 1)
    tell(about="thing:2")
    deliver()
    assert not phone.pushes
    time.passes(minutes=1)
    deliver()
    assert len(phone.pushes) == 2


def test_no_redirect_is_followed_and_no_body_is_read(tell, deliver, phone, caplog):
    with PushService() as elsewhere:
        phone.answers.append((307, {"Location": elsewhere.url + "/push/0", "Content-Length": "999999999"}))
        tell()
        deliver()
    assert elsewhere.requests == 0
    assert "HTTP 307" in caplog.text  # and not the error of a body that never came


def test_a_stored_address_is_checked_again(tell, deliver, phone, push_service, settings):
    settings.PUSH_TO_LOOPBACK = False
    tell()
    deliver()
    assert push_service.requests == 0


def test_pywebpush_is_not_loaded_until_a_push_is_sent():
    code = "import django, sys; django.setup(); import config.urls, accounts.notifications.delivery.tasks"
    run([sys.executable, "-c", f"{code}; assert not {{'pywebpush', 'requests'}} & set(sys.modules)"])


@pytest.fixture
def browser(ana, client, push_service):
    """Ana turns push on in `client`."""
    client.force_login(ana)
    subscriber = push_service.subscribe()
    assert client.post(DEVICE + "on/", subscriber.form).json() == {"on": True}
    assert client.get(DEVICE).json()["key"] == subscriber.site_key
    return subscriber


def reset_password(client, user):
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    elsewhere = Client()
    elsewhere.post(elsewhere.get(f"/accounts/password/reset/key/{key}/").url, NEW_PASSWORD)


def log_out_of_a_later_session(client, user):
    del client.cookies["sessionid"]
    client.force_login(user)
    client.post("/accounts/logout/")


def let_another_log_in(client, user):
    type(user).objects.create_user("luis", password=PASSWORD)
    del client.cookies["sessionid"]
    client.post("/accounts/login/", {"login": "luis", "password": PASSWORD})


ENDINGS = {
    "switched off": lambda client, user: client.post(DEVICE + "off/"),
    "logged out": lambda client, user: client.post("/accounts/logout/"),
    "logged out later": log_out_of_a_later_session,
    "another logs in": let_another_log_in,
    "password reset": reset_password,
    "suspended": lambda client, user: (suspend(user), restore(user)),
    "deleted": lambda client, user: delete_account(user),
}


@pytest.mark.parametrize("how", ENDINGS)
def test_a_device_stops_getting_pushes(how, ana, client, browser, tell, deliver):
    ana.refresh_from_db()
    ENDINGS[how](client, ana)
    tell()
    deliver()
    assert (browser.pushes, Device.objects.count()) == ([], 0)


def test_a_new_password_keeps_only_the_device_that_set_it(client, browser, phone, tell, deliver):
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    tell()
    deliver()
    assert (len(browser.pushes), len(phone.pushes), client.get(DEVICE).json()["on"]) == (1, 0, True)


def test_a_guest_who_registers_keeps_their_device(client, push_service, tell, deliver):
    client.post(reverse("lobby:bots", args=["escoba"]))
    guest, subscriber = User.objects.get(is_guest=True), push_service.subscribe()
    client.post(DEVICE + "on/", subscriber.form)
    client.post("/accounts/signup/", {"username": "Luis", **NEW_PASSWORD})
    assert User.objects.get(pk=guest.pk).username == "Luis"
    tell(user=guest)
    deliver()
    assert len(subscriber.pushes) == 1


def test_a_subscription_is_renewed_after_its_session_ran_out(client, browser, push_service, tell, deliver):
    del client.cookies["sessionid"]
    renewed = push_service.subscribe()
    client.post(DEVICE + "renew/", renewed.form)
    tell()
    deliver()
    assert (len(browser.pushes), len(renewed.pushes)) == (0, 1)


@pytest.mark.parametrize(
    "wrong", [{"endpoint": "https://example.invalid/a"}, {"p256dh": "B" * 87}, {"auth": "ñ"}, {"auth": ""}]
)
def test_a_bad_subscription_is_refused(wrong, client, browser):
    answer = client.post(DEVICE + "on/", browser.form | wrong)
    assert (answer.status_code, len(answer.json()["error"])) == (400, 1)
    assert Device.objects.values(*browser.form).get() == browser.form


def test_the_newest_devices_are_kept_and_exported_without_their_secrets(ana, client, browser, push_service):
    client.post(DEVICE + "on/", push_service.subscribe().form)
    assert Device.objects.count() == 1
    for _ in range(devices.MAX_DEVICES):
        del client.cookies[devices.COOKIE]
        client.post(DEVICE + "on/", push_service.subscribe().form)
    assert Device.objects.count() == devices.MAX_DEVICES
    assert not Device.objects.filter(endpoint__endswith="/push/1").exists()
    exported = json.loads(ZipFile(BytesIO(export(ana))).read("devices.json"))
    assert [set(row) for row in exported] == [{"push_service", "created_at"}] * devices.MAX_DEVICES
