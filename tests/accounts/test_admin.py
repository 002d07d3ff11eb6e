import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.tokens import issue_token

pytestmark = pytest.mark.django_db


def test_the_admin_has_no_login_of_its_own(client, admin_user):
    response = client.post("/admin/login/?next=/admin/", {"username": "admin", "password": "password"})
    assert response.url == "/accounts/login/?next=%2Fadmin%2F"
    assert client.get("/admin/").status_code == 302


def test_a_player_is_kept_out(client, jose):
    client.force_login(jose)
    assert client.get("/admin/accounts/user/", follow=True).status_code == 403


@pytest.mark.parametrize("words", ["JOSÉ", "jos", "jose@example"])
def test_staff_find_a_user_by_name_or_email(admin_client, jose, words):
    page = admin_client.get("/admin/accounts/user/", {"q": words})
    assert list(page.context["cl"].result_list) == [jose]


def test_staff_cannot_add_a_twin_name(admin_client, jose):
    form = {"username": "jose", "usable_password": "false"}
    assert "That name is taken" in admin_client.post("/admin/accounts/user/add/", form).text


def test_staff_revoke_a_token_and_replace_an_email(admin_client, jose, mailoutbox):
    issue_token(jose)
    EmailAddress.objects.create(user=jose, email=jose.email, primary=True)
    form = {
        "username": "José",
        "email": "new@example.org",
        "is_active": "on",
        "date_joined_0": "2020-01-01",
        "date_joined_1": "12:00",
        "tokens-TOTAL_FORMS": 1,
        "tokens-INITIAL_FORMS": 1,
        "tokens-0-id": jose.tokens.get().pk,
        "tokens-0-DELETE": "on",
    }
    assert admin_client.post(f"/admin/accounts/user/{jose.pk}/change/", form).status_code == 302
    assert not jose.tokens.exists()
    for email in ("jose@example.org", "new@example.org"):
        Client().post("/accounts/password/reset/", {"email": email})
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]
