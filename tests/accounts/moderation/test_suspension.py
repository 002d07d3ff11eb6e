import pytest
from django.test import Client

from accounts.models import Report
from accounts.moderation.suspension import in_good_standing
from accounts.tokens import issue_token
from common.refusals import Refusal

USERS = "/admin/accounts/user/"


def by_action(admin, user):
    admin.post(USERS, {"action": "suspend", "_selected_action": user.pk})


def by_checkbox(admin, user):
    form = {"username": user.username, "date_joined_0": "2020-01-01", "date_joined_1": "12:00"}
    admin.post(f"{USERS}{user.pk}/change/", {**form, "tokens-TOTAL_FORMS": 0, "tokens-INITIAL_FORMS": 0})


def by_report(admin, user):
    report = Report.objects.create(reported=user, reason="spam")
    admin.post("/admin/accounts/report/", {"action": "uphold_and_suspend", "_selected_action": report.pk})


def logs_in(client):
    client.post("/accounts/login/", {"login": "jose", "password": "siete de oros"})
    return client.get("/accounts/").status_code == 200


@pytest.mark.parametrize("suspend", [by_action, by_checkbox, by_report])
def test_a_suspension_ends_sessions_and_tokens_for_good(admin_client, jose, suspend):
    assert logs_in(idle := Client())
    issue_token(jose)
    suspend(admin_client, jose)
    assert not logs_in(Client())
    with pytest.raises(Refusal, match="suspended"):
        in_good_standing(jose.pk)

    admin_client.post(USERS, {"action": "restore", "_selected_action": jose.pk})
    assert idle.get("/accounts/").status_code == 302
    assert not jose.tokens.exists()
    assert logs_in(idle)


def test_the_action_spares_staff(admin_client, admin_user):
    by_action(admin_client, admin_user)
    assert "Accounts suspended: 0." in admin_client.get(USERS).text
