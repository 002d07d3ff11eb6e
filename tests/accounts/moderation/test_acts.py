"""Staff act from the admin's own pages, as they would."""

import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Permission
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts import personal_data, tasks
from accounts.admission.models import Application
from accounts.models import Act, Report, User
from accounts.models.moderation import RECORDS_KEPT_FOR
from accounts.moderation import reporting
from accounts.moderation.players import check_not_silenced
from accounts.notifications.wording import listing
from common.refusals import Refusal
from tests.accounts.moderation.test_suspension import logs_in

pytestmark = pytest.mark.django_db

LOG = "/admin/accounts/act/"


@pytest.fixture
def moderator(make_user, client):
    user = make_user("marta", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=["change_report", "change_user"]))
    client.force_login(user)
    return user


@pytest.fixture
def report(moderator, make_user, jose):
    reporting.report(reporter=make_user("ana"), reported=jose, reason="abuse", note="", page="", evidence="")
    return Report.objects.get()


def decide(client, user, report=None, reason="Por insultar", **remedies):
    page = f"/admin/accounts/report/{report.pk}/change/" if report else f"{LOG}on/player/{user.pk}/"
    fields = {f"player-{user.pk}-{name}": answer for name, answer in remedies.items()}
    return client.post(page, {"reason": reason, **fields}, follow=True)


def undo(client, remedy):
    return client.post(f"{LOG}{Act.objects.get(remedy=remedy).pk}/undo/", follow=True)


def told(user):
    return [each["text"] for each in listing(user.pk)]


def time_passes(time):
    Act.objects.update(created_at=F("created_at") - time, until=F("until") - time)


def test_staff_hear_of_a_report_until_one_acts_and_the_person_is_told_why(client, moderator, jose, report):
    assert told(moderator) == ["A report is waiting: Insults or harassment."]
    assert told(jose) == []
    for _ in range(2):
        page = decide(client, jose, report, reason="<i>Por</i>\r\ninsultar", warn="on", silence=24)
        assert "Done." in page.text
    assert sorted(report.acts.values_list("remedy", flat=True)) == ["silence", "warn"]
    assert Report.objects.get().status == "upheld"
    assert told(moderator) == []
    assert "The staff have given you a warning. Reason: <i>Por</i> insultar" in told(jose)

    (own := Client()).force_login(jose)
    own_page = own.get("/accounts/decisions/").text
    for text in page.text, client.get(LOG).text, own_page:
        assert "Reason: &lt;i&gt;Por&lt;/i&gt; insultar" in text
    exported = ZipFile(io.BytesIO(personal_data.export(jose))).read("moderation.json").decode()
    assert [row["remedy"] for row in json.loads(exported)] == ["warn", "silence"]
    assert "marta" not in own_page + exported


def test_only_staff_are_offered_notifications_of_reports(client, moderator, jose):
    assert "A new report" in client.get("/notifications/choices/").text
    client.force_login(jose)
    page = client.get("/notifications/choices/").text
    assert "A decision of the staff" in page
    assert "A new report" not in page


@pytest.mark.parametrize(
    ("asked", "error"),
    [
        ({}, "Choose at least one thing"),
        ({"warn": "on", "reason": " "}, "Reason: This field is required"),
        ({"warn": "on", "reason": "x" * 301}, "at most 300 characters"),
        ({"suspend": "-1"}, "Select a valid choice"),
        ({"warn": "on", "rename": "Ana"}, "Rename the player: That name is taken"),
    ],
)
def test_a_mistake_does_nothing_and_says_why(client, jose, report, asked, error):
    assert error in decide(client, jose, report, **asked).text
    assert (Act.objects.count(), told(jose), Report.objects.get().status) == (0, [], "waiting")


def test_a_silence_ends_by_itself_or_by_undo(client, moderator, jose):
    for end in (lambda: undo(client, "silence"), lambda: time_passes(timedelta(hours=1))):
        decide(client, jose, silence=1)
        with pytest.raises(Refusal, match=r"writing in chat. It ends on .* Reason: Por insultar"):
            check_not_silenced(jose)
        assert "done already" in decide(client, jose, reason="Otra vez", silence=24).text
        end()
        check_not_silenced(jose)


def test_names_come_back_in_the_order_in_which_they_went(client, moderator, jose):
    decide(client, jose, rename="Pepe Luis")
    decide(client, jose, hide="on")
    assert "Undo that one first" in undo(client, "rename").text
    for remedy, name in [("hide", "Pepe Luis"), ("hide", "Pepe Luis"), ("rename", "José")]:
        undo(client, remedy)
        assert str(User.objects.get(pk=jose.pk)) == name
    assert all(text.startswith("This has been undone") for text in told(jose))
    assert client.get(LOG).text.count("Undone by marta") == 2


@pytest.mark.parametrize("first", [tasks.tidy_up, lambda: None], ids=["task", "login"])
def test_a_suspension_says_why_and_until_when_and_ends_by_itself(client, moderator, jose, mailoutbox, first):
    User.objects.filter(pk=jose.pk).update(email="jose@example.org", email_confirmed=True, language="en")
    decide(client, jose, suspend=24)
    for _ in range(2):
        tasks.mail_suspensions()
    [mail] = mailoutbox
    right, wrong = (
        Client().post("/accounts/login/", {"login": "jose", "password": password}).text
        for password in ("siete de oros", "sota")
    )
    for text in right, mail.body:
        assert "suspended your account. It ends on" in text
        assert "Reason: Por insultar" in text
    assert "suspended" not in wrong

    time_passes(timedelta(hours=23))
    first()
    assert not logs_in(Client())
    time_passes(timedelta(hours=1))
    first()
    assert User.objects.get(pk=jose.pk).is_active == (first is tasks.tidy_up)
    assert logs_in(Client())
    assert "ended already" in undo(client, "suspend").text


def test_a_suspension_from_before_the_log_is_lifted_as_an_act(client, moderator, make_user):
    old = make_user(is_active=False)
    client.post("/admin/accounts/user/", {"action": "restore", "_selected_action": old.pk})
    assert User.objects.get(pk=old.pk).is_active
    undo(client, "restore")
    assert not User.objects.get(pk=old.pk).is_active


def test_a_moderator_cannot_act_on_staff_or_undo_what_was_done_to_them(
    client, admin_client, admin_user, moderator
):
    for target in admin_user, moderator:
        decide(client, target, warn="on", suspend=0)
    decide(admin_client, admin_user, suspend=0)
    assert not Act.objects.exists()
    decide(admin_client, moderator, silence=0)
    undo(client, "silence")
    assert Act.objects.get().ended_at is None


def test_a_deleted_account_leaves_no_name_in_the_log(client, make_user, jose, report):
    decide(client, jose, report, reason="José no es nombre", rename="Pepe Luis")
    decide(client, make_user(), reason="Insultó a pepe luis, antes José", warn="on")
    personal_data.delete_account(User.objects.get(pk=jose.pk))
    assert sorted(Act.objects.values_list("reason", flat=True)) == ["", "Insultó a ?, antes ?"]
    pages = [client.get(page).text for page in (LOG, f"/admin/accounts/report/{report.pk}/change/")]
    for text in str(list(Act.objects.values())), *pages:
        assert "José" not in text
        assert "Pepe" not in text


def test_old_records_go_unless_they_still_hold_something(client, jose, report):
    decide(client, jose, report, warn="on", silence=1, suspend=0)
    waiting = Report.objects.create(reported=jose, reason="spam")
    time_passes(RECORDS_KEPT_FOR - timedelta(days=1))
    tasks.tidy_up()
    assert Act.objects.count() == 3
    time_passes(timedelta(days=1))
    Report.objects.update(created_at=timezone.now() - RECORDS_KEPT_FOR)
    tasks.tidy_up()
    assert (Act.objects.get().remedy, Report.objects.get()) == ("suspend", waiting)


def test_a_moderator_cannot_let_an_applicant_in_by_restoring_them(client, moderator, make_user):
    applicant = make_user("nuevo", is_active=False)
    Application.objects.create(user=applicant)
    page = decide(client, applicant, restore="on")
    applicant.refresh_from_db()
    assert not applicant.is_active
    assert "nuevo" not in page.text


def test_a_name_is_hidden_once_and_in_the_players_language(client, moderator, jose):
    User.objects.filter(pk=jose.pk).update(language="es")
    decide(client, jose, hide="on")
    assert "That has been done already" in decide(client, jose, reason="Otra vez", hide="on").text
    jose.refresh_from_db()
    assert jose.username.startswith("Jugador-")

    User.objects.filter(pk=jose.pk).update(display_name="Otro insulto")
    decide(client, jose, reason="Y otra", hide="on")
    assert Act.objects.count() == 2
