import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import Block, Token
from accounts.tokens import MAX_TOKENS, find_token, issue_token

PASSWORD = "siete de oros"


@pytest.fixture(autouse=True)
def _logged_in(client, jose):
    client.force_login(jose)


@pytest.mark.parametrize(
    "page",
    ["preferences", "email", "tokens", "tokens/1/revoke", "blocks", "blocks/1/remove", "export", "delete"],
)
def test_a_visitor_is_sent_to_log_in(page):
    assert Client().post(f"/accounts/{page}/").url.startswith("/accounts/login/")


@pytest.mark.parametrize("page", ["email", "tokens", "delete"])
def test_a_guest_is_sent_to_register(client, make_user, page):
    client.force_login(make_user(is_guest=True))
    assert client.post(f"/accounts/{page}/").url.startswith("/accounts/signup/")


def test_a_new_email_takes_over_from_the_old_one_and_needs_no_mail(client, jose, mailoutbox):
    EmailAddress.objects.create(user=jose, email=jose.email, primary=True)
    client.post("/accounts/email/", {"email": "New@example.org", "password": PASSWORD})
    assert not mailoutbox
    for email in ("jose@example.org", "new@example.org"):
        Client().post("/accounts/password/reset/", {"email": email})
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]
    assert Client().post("/accounts/login/", {"login": "new@example.org", "password": PASSWORD}).url == "/"

    client.post("/accounts/email/", {"email": "", "password": PASSWORD})
    jose.refresh_from_db()
    assert jose.email == ""


@pytest.mark.parametrize(
    ("email", "password", "cause"),
    [
        ("ana@example.org", "wrong", "your current password"),
        ("nonsense", PASSWORD, "valid email"),
        ("ANA@example.org", PASSWORD, "Another account"),
    ],
)
def test_a_refused_email_changes_nothing(client, jose, make_user, email, password, cause):
    make_user(email="ana@example.org")
    assert cause in client.post("/accounts/email/", {"email": email, "password": password}).text
    jose.refresh_from_db()
    assert jose.email == "jose@example.org"


def test_the_password_cannot_be_guessed_at_leisure(client):
    for _ in range(10):
        assert "your current password" in client.post("/accounts/email/", {"password": "wrong"}).text
    assert "10 times in 5 minutes" in client.post("/accounts/delete/", {"password": PASSWORD}).text


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client, jose):
    page = client.post("/accounts/tokens/", {"name": "<b>bot</b>"})
    [text] = re.findall(r"<code>(.+)</code>", page.text)
    assert "no-store" in page["Cache-Control"]
    assert "<b>" not in page.text
    assert find_token(text).user == jose

    again = client.post("/accounts/tokens/", {"name": "<b>bot</b>"}).text
    assert "already have a token" in again
    assert text not in again
    client.post(f"/accounts/tokens/{jose.tokens.get().pk}/revoke/")
    assert find_token(text) is None


def test_tokens_have_a_limit(client, jose):
    for number in range(MAX_TOKENS + 1):
        page = client.post("/accounts/tokens/", {"name": number})
    assert f"at most {MAX_TOKENS} tokens" in page.text
    assert jose.tokens.count() == MAX_TOKENS


def test_nobody_undoes_anothers_token_or_block(client, jose, make_user):
    token = find_token(issue_token(ana := make_user()))
    block = Block.objects.create(blocker=ana, blocked=jose)
    for token_id, block_id in [(token.pk, block.pk), (10**30, 10**30)]:
        client.post(f"/accounts/tokens/{token_id}/revoke/")
        client.post(f"/accounts/blocks/{block_id}/remove/")
    assert (Token.objects.count(), Block.objects.count()) == (1, 1)


def test_blocking_by_name_and_unblocking(client, jose, make_user):
    make_user("Íñigo")
    for name, cause in [("nadie", "No player has"), ("JOSE", "block yourself"), ("a\0", "Null characters")]:
        assert cause in client.post("/accounts/blocks/", {"name": name}).text
    client.post("/accounts/blocks/", {"name": "inigo"}, follow=True)
    assert "Íñigo" in client.get("/accounts/blocks/").text
    client.post(f"/accounts/blocks/{jose.blocks.get().pk}/remove/")
    assert not jose.blocks.exists()
