"""The ways back into an account: a mailed link, a link from staff, and a password that staff set."""

import re

import pytest
from django.contrib.auth import get_user
from django.core.management import call_command
from django.test import Client

from accounts.tokens import find_token, issue_token

pytestmark = pytest.mark.django_db

NEW = {"password1": "rey de bastos", "password2": "rey de bastos"}
LINK = re.compile(r"http://[^\s<]+/reset/key/[^\s<]+")


def links_from_staff(client, *users, **more):
    form = {"action": "make_reset_links", "_selected_action": [user.pk for user in users]}
    return client.post("/admin/accounts/user/", form, follow=True, **more)


def test_a_mailed_reset_revokes_tokens(client, jose, mailoutbox):
    token = issue_token(jose)
    client.post("/accounts/password/reset/", {"email": jose.email})
    form = client.get(LINK.search(mailoutbox[0].body)[0]).url
    assert find_token(token)
    client.post(form, NEW)
    assert find_token(token) is None


def test_so_does_a_password_that_staff_set(admin_client, jose):
    token = issue_token(jose)
    admin_client.post(f"/admin/accounts/user/{jose.pk}/password/", NEW)
    assert find_token(token) is None


def test_so_does_one_from_the_command_line(jose, monkeypatch):
    token = issue_token(jose)
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW["password1"])
    call_command("changepassword", "José")
    assert find_token(token) is None
    jose.refresh_from_db()
    assert jose.check_password(NEW["password1"])


@pytest.mark.usefixtures("no_mail_server")
def test_with_no_mail_server_no_link_is_made_and_the_page_says_whom_to_ask(client, jose, capsys):
    reset = "/accounts/password/reset/"
    for page in (client.post(reset, {"email": jose.email}), client.get(reset), client.get(f"{reset}done/")):
        assert "Ask whoever runs it" in page.text
        assert 'name="email"' not in page.text
    assert capsys.readouterr().out == ""


@pytest.mark.usefixtures("no_mail_server")
def test_staff_make_a_link_that_works_once(client, admin_client, make_user, settings):
    settings.PUBLIC_URL = "http://localhost:1234"
    token = issue_token(ana := make_user())
    page = links_from_staff(admin_client, ana, headers={"host": "localhost:666"})
    [link] = LINK.findall(page.text)
    assert link.startswith("http://localhost:1234/")
    assert "no-store" in page["Cache-Control"]
    client.post(client.get(link).url, NEW)
    assert (get_user(client), find_token(token)) == (ana, None)
    assert "has expired" in Client().get(link).text


def test_staff_are_told_who_can_have_no_link(admin_client, make_user):
    users = [
        make_user(**fields) for fields in ({"is_guest": True}, {"is_sample": True}, {"is_active": False})
    ]
    page = links_from_staff(admin_client, *users)
    assert ("No link for" in page.text, LINK.findall(page.text)) == (True, [])
