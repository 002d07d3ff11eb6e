import re
from dataclasses import replace

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.rates import FAILED_LOGINS_ANYWHERE

pytestmark = pytest.mark.django_db


def log_in(client, login, password="siete de oros", **more):
    return client.post("/accounts/login/", {"login": login, "password": password, **more})


@pytest.mark.parametrize("login", ["José", "jose", "JOSÉ", "Jose@example.org"])
def test_logging_in_by_name_or_email_and_out_again(client, jose, login):
    assert log_in(client, login).url == "/"
    assert "José" in client.get("/accounts/").text
    client.get("/accounts/logout/")
    assert get_user(client) == jose
    client.post("/accounts/logout/")
    assert client.get("/accounts/").url == "/accounts/login/?next=/accounts/"


def test_the_login_never_leads_to_another_site(client, jose):
    assert log_in(client, "jose", next="https://example.org/").url == "/"


def test_an_inactive_user_is_told_so(client, jose):
    jose.is_active = False
    jose.save()
    assert "This account is closed" in client.get(log_in(client, "jose").url).text
    assert get_user(client).is_anonymous


def test_ten_wrong_passwords_stop_the_login_however_the_name_is_spelled(client, jose):
    for spelling in ["jose", "JÒSE"] * 5:
        assert "name and password" in log_in(client, spelling, "wrong").text
    assert "Too many failed attempts" in log_in(client, "José").text
    assert get_user(client).is_anonymous


def guess(times, network, login="jose", **more):
    for _ in range(times):
        page = Client(REMOTE_ADDR=network, **more).post("/accounts/login/", {"login": login, "password": "x"})
    return page.text


def test_a_new_port_in_the_host_header_gives_no_more_tries(jose):
    guess(10, "192.0.2.1", HTTP_HOST="localhost:1")
    assert "Too many failed attempts" in guess(1, "192.0.2.1", HTTP_HOST="localhost:2")


@pytest.mark.parametrize("login", ["jose", "jose@example.org"])
@pytest.mark.slow
def test_a_strangers_guesses_shut_out_only_their_own_network(client, jose, login):
    assert "10 in 5 minutes" in guess(210, "192.0.2.1", login)
    assert log_in(client, login).status_code == 302


@pytest.mark.slow
def test_guesses_from_many_networks_meet_a_ceiling(client, jose):
    for number in range(20):
        assert "name and password" in guess(10, f"192.0.2.{number}")
    assert "200 in 10 minutes" in log_in(client, "jose").text


def test_a_reset_clears_both_counts(client, jose, mailoutbox, monkeypatch):
    monkeypatch.setattr("accounts.adapter.FAILED_LOGINS_ANYWHERE", replace(FAILED_LOGINS_ANYWHERE, times=10))
    for login in ("jose", jose.email):
        assert "Too many failed attempts" in guess(11, "192.0.2.1", login)
    client.post("/accounts/password/reset/", {"email": jose.email})
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    client.post(client.get(link).url, {"password1": "rey de bastos", "password2": "rey de bastos"})
    for login in ("jose", jose.email):
        assert log_in(Client(REMOTE_ADDR="192.0.2.1"), login, "rey de bastos").status_code == 302


def test_a_reset_link_works_once(client, jose, mailoutbox):
    client.cookies["django_language"] = "es"
    client.post("/accounts/password/reset/", {"email": "jose@example.org"})
    assert mailoutbox[0].body.startswith("Hola, José")
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    new = {"password1": "rey de bastos", "password2": "rey de bastos"}
    assert client.post(client.get(link).url, new).url == "/"
    assert get_user(client).check_password("rey de bastos")
    assert "ha caducado" in client.get(link, follow=True).text


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, mailoutbox):
    page = client.post("/accounts/password/reset/", {"email": "nobody@example.org"}, follow=True)
    assert "Check your email" in page.text
    assert mailoutbox == []


def test_changing_the_password_needs_the_old_one(client, jose):
    client.force_login(jose)
    new = {"password1": "rey de bastos", "password2": "rey de bastos"}
    assert (
        "your current password" in client.post("/accounts/password/change/", {"oldpassword": "x", **new}).text
    )
    client.post("/accounts/password/change/", {"oldpassword": "siete de oros", **new})
    assert get_user(client).check_password("rey de bastos")


def test_a_sample_player_cannot_log_in_even_with_a_password(client, jose):
    jose.is_sample = True
    jose.save()
    answer = client.post("/accounts/login/", {"login": "jose", "password": "siete de oros"})
    assert answer.url == "/accounts/inactive/"
    assert client.get("/accounts/").status_code == 302


@pytest.mark.parametrize(
    ("referrer", "page"),
    [
        ("http://testserver/history/?game=escoba", "/history/?game=escoba"),
        ("https://example.org/a/", "/"),
        ("", "/"),
    ],
)
def test_a_button_pressed_with_no_session_leads_back_to_its_page(client, jose, referrer, page):
    login = client.post("/accounts/export/", headers={"Referer": referrer}).url
    assert client.post(login, {"login": "jose", "password": "siete de oros"}).url == page


def test_a_guest_who_must_register_for_a_button_is_led_back_to_its_page(client, make_user):
    client.force_login(make_user(is_guest=True))
    answer = client.post("/ranked/leave/", headers={"Referer": "http://testserver/history/"})
    assert answer.url == "/accounts/signup/?next=/history/"
