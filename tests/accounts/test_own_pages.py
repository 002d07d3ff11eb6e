import re

import pytest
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


@pytest.mark.parametrize(
    ("email", "password", "cause"),
    [
        ("ana@example.org", "wrong", "your current password"),
        ("nonsense", PASSWORD, "valid email"),
    ],
)
def test_a_refused_email_changes_nothing(client, jose, email, password, cause):
    assert cause in client.post("/accounts/email/", {"email": email, "password": password}).text
    jose.refresh_from_db()
    assert (jose.email, jose.pending_email) == ("jose@example.org", "")


def test_the_password_cannot_be_guessed_at_leisure(client):
    for _ in range(10):
        assert "your current password" in client.post("/accounts/email/", {"password": "wrong"}).text
    assert "10 times in 5 minutes" in client.post("/accounts/delete/", {"password": PASSWORD}).text


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client, jose):
    page = client.post("/accounts/tokens/", {"name": "<b>bot</b>", "password": PASSWORD})
    [text] = re.findall(r"<code>(.+)</code>", page.text)
    assert "no-store" in page["Cache-Control"]
    assert "<b>" not in page.text
    assert find_token(text).user == jose

    again = client.post("/accounts/tokens/", {"name": "<b>bot</b>", "password": PASSWORD}).text
    assert "already have a token" in again
    assert text not in again
    client.post(f"/accounts/tokens/{jose.tokens.get().pk}/revoke/")
    assert find_token(text) is None


@pytest.mark.parametrize("password", ["", "wrong"])
def test_making_a_token_takes_the_password(client, jose, password):
    page = client.post("/accounts/tokens/", {"name": "bot", "password": password})
    assert not jose.tokens.exists()
    assert list(page.context["form"].errors) == ["password"]


def test_tokens_have_a_limit(client, jose):
    for number in range(MAX_TOKENS + 1):
        page = client.post("/accounts/tokens/", {"name": number, "password": PASSWORD})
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
