"""An email address does nothing for its holder until the account's owner confirms it."""

import re
from datetime import timedelta
from importlib import import_module

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from accounts.mail import keys
from accounts.models import User

pytestmark = pytest.mark.django_db

PASSWORD = "siete de oros"


def register(client, name="bego", email="Bego@example.org", **more):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "email": email}
    return client.post("/accounts/signup/", form, **more)


def change_to(client, email):
    return client.post("/accounts/email/", {"email": email, "password": PASSWORD}, follow=True)


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


@pytest.fixture
def can_reset(mailoutbox):
    def ask(email):
        before = len(mailoutbox)
        assert Client().post("/accounts/password/reset/", {"email": email}).status_code == 302
        return len(mailoutbox) > before

    return ask


def test_an_address_resets_the_password_only_once_it_is_confirmed(client, mailoutbox, can_reset):
    register(client)
    assert not can_reset("bego@example.org")
    [mail] = mailoutbox
    assert mail.to == ["bego@example.org"]
    assert "Confirm my email" in client.get(link_in(mail)).text
    assert get_user(client).confirmed_email == ""
    client.post(link_in(mail))
    assert get_user(client).confirmed_email == "bego@example.org"
    assert can_reset("bego@example.org")
    assert "already confirmed" in client.post(link_in(mail)).text


def test_whoever_holds_a_mistyped_address_cannot_confirm_it(client, mailoutbox, can_reset):
    register(client)
    link = link_in(mailoutbox[0])
    stranger = Client()
    assert stranger.post(link).url.startswith("/accounts/login/")
    register(stranger, "stranger")
    assert "is not for stranger" in stranger.post(link).text
    assert not can_reset("bego@example.org")


def test_the_link_works_in_another_browser_after_logging_in_by_that_address(client, mailoutbox, make_user):
    register(client)
    (other := Client()).force_login(make_user(is_guest=True))
    login = other.get(link_in(mailoutbox[0])).url
    other.post(other.post(login, {"login": "BEGO@example.org", "password": PASSWORD}).url)
    assert get_user(client).confirmed_email == "bego@example.org"


def test_a_link_is_for_one_address_and_three_days(client, mailoutbox, monkeypatch):
    register(client)
    change_to(client, "other@example.org")
    assert "has expired" in client.post(link_in(mailoutbox[0])).text
    later = keys._now() + timedelta(days=3, minutes=1)
    monkeypatch.setattr(keys, "_now", lambda: later)
    assert "has expired" in client.post(link_in(mailoutbox[1])).text


@pytest.mark.parametrize("email", ["jose@example.org", "free@example.org"])
def test_no_page_says_whether_an_address_is_registered(client, jose, mailoutbox, email):
    sent = f"To confirm {email}, open the link"
    assert sent in register(client, email=email, follow=True).text
    assert Client().post("/accounts/login/", {"login": email, "password": PASSWORD}).status_code == 302
    assert sent in change_to(client, email).text
    assert [mail.subject for mail in mailoutbox] == ["[Tapete] Confirm your email"] * 2


def test_two_accounts_cannot_confirm_one_address(client, mailoutbox):
    register(client)
    register(second := Client(), "second")
    client.post(link_in(mailoutbox[0]))
    assert "Another account has" in second.post(link_in(mailoutbox[1]), follow=True).text
    assert [get_user(each).confirmed_email for each in (client, second)] == ["bego@example.org", ""]


def test_a_confirmed_address_serves_until_the_next_is_confirmed_or_it_is_removed(
    client, mailoutbox, can_reset
):
    register(client)
    client.post(link_in(mailoutbox[0]))
    change_to(client, "new@example.org")
    assert (can_reset("bego@example.org"), can_reset("new@example.org")) == (True, False)
    client.post(link_in(mailoutbox[1]))
    assert (can_reset("bego@example.org"), can_reset("new@example.org")) == (False, True)
    change_to(client, "")
    assert not can_reset("new@example.org")


def test_an_address_from_before_confirmation_still_resets_and_its_owner_is_asked(
    client, jose, mailoutbox, can_reset
):
    page = client.post("/accounts/login/", {"login": "jose", "password": PASSWORD}, follow=True)
    assert "Please confirm your email" in page.text
    assert "Send me the link" in client.get("/accounts/").text
    assert (jose.confirmed_email, can_reset(jose.email)) == ("", True)
    client.post("/accounts/email/send/")
    client.post(link_in(mailoutbox[-1]))
    assert get_user(client).confirmed_email == jose.email
    assert "Send me the link" not in client.get("/accounts/").text


def test_correcting_such_an_address_shuts_its_holder_out_at_once(client, jose, mailoutbox, can_reset):
    assert can_reset(jose.email)
    client.force_login(jose)
    change_to(client, "pepe@example.org")
    assert not can_reset("jose@example.org")
    assert "has expired" in Client().get(link_in(mailoutbox[0])).text


def test_an_address_is_not_flooded(client, mailoutbox):
    register(client)
    *_, page = (client.post("/accounts/email/send/", follow=True) for _ in range(3))
    assert (len(mailoutbox), "3 in 5 minutes" in page.text) == (3, True)


def test_no_mail_names_the_requests_host(client, jose, mailoutbox, settings):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = ["*"], "http://club.example"
    register(client, headers={"host": "elsewhere.invalid"})
    Client().post("/accounts/password/reset/", {"email": jose.email}, headers={"host": "elsewhere.invalid"})
    assert [link_in(mail).startswith("http://club.example/") for mail in mailoutbox] == [True, True]
    assert not any("elsewhere" in mail.message().as_string() for mail in mailoutbox)


@pytest.mark.usefixtures("no_mail_server")
def test_with_no_mail_server_nobody_is_asked_to_confirm(client, capsys):
    for page in (register(client, follow=True), change_to(client, "a@example.org"), client.get("/accounts/")):
        assert "onfirm" not in page.text
    assert capsys.readouterr().out == ""


def test_a_superusers_address_needs_confirming_too(can_reset):
    call_command("createsuperuser", "--no-input", username="root", email="Root@example.org", verbosity=0)
    assert not can_reset("root@example.org")
    assert User.named("root").get().unconfirmed_email == "root@example.org"


def test_the_migration_keeps_what_staff_stored_with_allauth(jose, make_user):
    ana, luis = make_user(), make_user(email="Luis@example.org")
    EmailAddress.objects.create(user=jose, email=jose.email, verified=True)
    EmailAddress.objects.create(user=ana, email="ana@example.org")
    import_module("accounts.migrations.0007_own_emails_and_nameless_log").take_emails_from_allauth(apps, None)
    assert set(User.objects.values_list("pk", "email", "email_confirmed")) == {
        (jose.pk, "jose@example.org", True),
        (ana.pk, "ana@example.org", False),
        (luis.pk, "luis@example.org", False),
    }
