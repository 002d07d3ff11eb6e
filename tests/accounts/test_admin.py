import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.utils import translation

from accounts.models import Report
from accounts.tokens import issue_token
from tests.access.table.admin import USERS, user_form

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
    assert not mailoutbox
    jose.refresh_from_db()
    assert (jose.email, jose.unconfirmed_email) == ("", "new@example.org")


@pytest.mark.parametrize("name", ["a@example.org", "a+b", "dos palabras", "x" * 31])
def test_staff_are_held_to_the_rule_for_names(admin_client, admin_user, name):
    for page in ("add", f"{admin_user.pk}/change"):
        form = admin_client.post(f"{USERS}{page}/", user_form(name, usable_password="false")).context[
            "adminform"
        ]
        assert form.errors["username"] == [
            "Use up to 30 letters, digits, dots, hyphens or underscores, with no spaces."
        ]


def test_the_user_form_leaves_renaming_another_to_the_logged_act(admin_client, jose):
    page = f"{USERS}{jose.pk}/change/"
    assert "To change it, choose Moderate." in admin_client.get(page).text
    assert admin_client.post(page, user_form("Pepe", first_name="Pepe")).status_code == 302
    jose.refresh_from_db()
    assert (jose.username, jose.first_name) == ("José", "Pepe")


def test_a_user_keeps_a_name_that_could_no_longer_be_taken(admin_client, make_user):
    user = make_user("a@b")
    assert admin_client.post(f"{USERS}{user.pk}/change/", user_form("a@b", email="")).status_code == 302


@pytest.mark.parametrize("words", ["alvaro", "álvaro", "ÁLVARO"])
def test_staff_find_a_report_by_either_name(admin_client, jose, make_user, words):
    alvaro = make_user("Álvaro")
    for reporter, reported in [(jose, alvaro), (alvaro, jose), (jose, make_user())]:
        Report.objects.create(reporter=reporter, reported=reported, reason="spam")
    assert admin_client.get("/admin/accounts/report/", {"q": words}).context["cl"].result_count == 2


def test_no_two_sections_have_one_name(admin_client):
    sections = admin_client.get("/admin/", headers={"accept-language": "es"}).context["app_list"]
    with translation.override("es"):
        names = [str(section["name"]) for section in sections]
    assert "Cuentas" in names
    assert len(names) == len(set(names))


def test_whoever_may_change_groups_gains_no_other_power(client, make_user):
    group = Group.objects.create(name="Helpers")
    group.permissions.add(own := Permission.objects.get(codename="change_group"))
    group.user_set.add(helper := make_user(is_staff=True))
    client.force_login(helper)
    form = {"name": "Kings", "permissions": list(Permission.objects.values_list("pk", flat=True))}
    client.post(f"/admin/auth/group/{group.pk}/change/", form)
    assert list(Group.objects.get(name="Kings").permissions.all()) == [own]
