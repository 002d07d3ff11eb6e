"""The admin's first page."""

import os
import shutil
from datetime import UTC, date, datetime

import pytest
from django.contrib.auth.models import Permission

from accounts.admission.models import Application
from accounts.models import Report, User
from config.server.backups import folder
from config.server.dashboard import activity, condition, duties, mail_trial
from config.server.monitoring.diagnosis import NEEDS, Diagnosis, doctor
from games.matches.models import Match
from games.matches.setup.seating import open_table
from tests.club import set_site
from tests.running_site import free_port
from tests.tables import start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def host(client, make_user):
    user = make_user("rosa", is_staff=True, is_superuser=True, email="rosa@example.org", email_confirmed=True)
    client.force_login(user)
    return user


@pytest.fixture
def smtp(settings, mail_server):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port
    return mail_server


def drawn(user, today, *, by_month=False):
    charts = activity.charts(user, today=today, by_month=by_month)
    return [{bar.label: bar.count for bar in chart.bars if bar.count} for chart in charts]


def test_the_charts_count_by_the_sites_own_days_and_months(host, make_user, settings):
    settings.TIME_ZONE = "Europe/Madrid"
    ana, luis, guest = make_user(), make_user(), make_user(is_guest=True)
    # The clocks went forward on 30 March, so that day had 23 hours.
    for match, moment in [
        (start_match([ana, luis]), (2025, 3, 29, 22, 59)),
        (start_match([ana, luis]), (2025, 3, 29, 23, 0)),
        (start_match([ana, guest]), (2025, 3, 30, 21, 59)),
        (start_match([ana, luis]), (2025, 3, 31, 22, 0)),
        (start_match([ana, luis]), (2024, 5, 1, 0, 0)),
        (start_match([ana, luis]), (2024, 4, 30, 12, 0)),
        (open_table(host=host, game="escoba"), (2025, 3, 30, 12, 0)),
    ]:
        Match.objects.filter(pk=match.pk).update(created_at=datetime(*moment, tzinfo=UTC))
    User.objects.update(date_joined=datetime(2025, 3, 3, 12, tzinfo=UTC))
    assert drawn(host, date(2025, 4, 1)) == [
        {"29 Mar": 1, "30 Mar": 2, "1 Apr": 1},
        {"29 Mar": 2, "30 Mar": 3, "1 Apr": 2},
        {"3 Mar": 3},
    ]
    assert drawn(host, date(2025, 4, 1), by_month=True) == [
        {"May 2024": 1, "Mar 2025": 3, "Apr 2025": 1},
        {"May 2024": 2, "Mar 2025": 3, "Apr 2025": 2},
        {"Mar 2025": 3},
    ]


def test_only_the_present_is_counted_again(host, django_assert_num_queries):
    today = date(2025, 12, 31)
    assert drawn(host, today, by_month=True) == [{}, {}, {}]
    User.objects.update(date_joined=datetime(2025, 12, 31, 12, tzinfo=UTC))
    with django_assert_num_queries(len(activity.MEASURES)):
        assert drawn(host, today, by_month=True)[-1] == {"Dec 2025": 1}


@pytest.mark.parametrize(
    ("permission", "shown"),
    [
        ("change_report", {"Reports to review"}),
        ("view_match", {"Matches played"}),
        ("view_user", {"New accounts"}),
        ("change_sitesettings", {"Disk space", "test email"}),
    ],
)
def test_staff_see_the_parts_that_their_permissions_allow(client, make_user, permission, shown):
    user = make_user(is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename=permission))
    client.force_login(user)
    text = client.get("/admin/").text
    parts = ["Reports to review", "Matches played", "New accounts", "Disk space", "test email", "/backups/"]
    assert {part for part in parts if part in text} == shown


def test_the_count_of_reports_leads_to_those_that_wait(client, host, make_user):
    for status in ("waiting", "waiting", "dismissed"):
        Report.objects.create(reporter=host, reported=make_user(), reason="spam", status=status)
    queue = next(duties.queues(host))
    assert queue.count == client.get(queue.url).context["cl"].result_count == 2


def test_requests_to_join_are_counted_until_answered_even_once_sign_up_is_open_again(host, make_user):
    assert len(list(duties.queues(host))) == 1
    for refused in (False, True):
        Application.objects.create(user=make_user(is_active=False), refused=refused)
    assert [queue.count for queue in duties.queues(host)] == [0, 1]


def test_what_is_set_up_leaves_the_list(client, host, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    tasks = list(duties.to_do(host))
    assert len(tasks) == 6
    for path, _, field in (task.url.partition("#") for task in tasks if task.url):
        assert f'id="{field}"' in client.get(path).text
    set_site(name="La Peña", logo_version="1", responsible="Rosa", contact="600 000 000")
    settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
    settings.PUBLIC_URL = "https://cards.example.org"
    assert list(duties.to_do(host)) == []
    host.email_confirmed = False
    assert [task.title for task in duties.to_do(host)] == ["Confirm your email"]


@pytest.mark.parametrize("part", NEEDS)
def test_every_part_that_can_be_down_is_put_in_words(monkeypatch, part):
    monkeypatch.setattr(doctor, "diagnose", lambda: Diagnosis({part: False}, []))
    found = condition.health()
    assert (found.is_good, found.text) == (False, condition.WHEN_DOWN[part])


def test_a_backup_is_good_while_it_is_recent_and_none_has_failed_since(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert condition.backup(folder.status()).text == "None yet."
    file = folder.path() / "automatic-2025-01-01-040000.zip"
    file.write_bytes(bytes(2048))
    good = folder.status()
    assert condition.backup(good).is_good
    assert condition.backup(good).text.endswith("2.0\xa0KB")
    failed = condition.backup(folder.Status(good.backups, folder.Failure(good.last_good.made_at, "")))
    assert not failed.is_good
    assert "too little room" in failed.note
    os.utime(file, (1e9, 1e9))
    assert condition.backup(folder.status()).note == "It is more than a day old."


@pytest.mark.parametrize(("free", "a_backup", "is_good"), [(2, 0.1, True), (0.5, 0, False), (2, 1, False)])
def test_the_disk_is_short_before_it_is_full(monkeypatch, tmp_path, free, a_backup, is_good):
    usage = shutil.disk_usage(tmp_path)._replace(free=free * 1024**3)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    backups = folder.Status([folder.Saved(tmp_path, datetime.now(UTC), a_backup * 1024**3)], None)
    assert condition.disk(backups).is_good == is_good


def press(client):
    response = client.post("/admin/try-mail/")
    *_, message = response.wsgi_request._messages
    return str(message)


def test_the_button_mails_the_host_a_few_times(client, host, smtp):
    for _ in range(mail_trial.TRIALS.limit):
        assert "took a message for rosa@example.org" in press(client)
    assert "5 times" in press(client)
    assert len(smtp.to(host)) == mail_trial.TRIALS.limit


def test_an_unconfirmed_address_gets_only_its_confirmation(client, host, smtp):
    User.objects.update(email="", email_confirmed=False)
    assert "no email to write to" in press(client)
    User.objects.update(pending_email="rosa@example.org")
    press(client)
    [mail] = smtp.mails
    assert "/accounts/email/confirm/" in mail.get_content()


def test_the_button_says_why_no_mail_went(client, host, smtp, settings):
    smtp.answers.append("554 Over quota")
    assert "refused the message. (554 Over quota)" in press(client)
    settings.EMAIL_USE_TLS = True
    assert "does not offer the encryption" in press(client)
    settings.EMAIL_PORT = free_port()
    assert "can't be reached" in press(client)
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "no mail server" in press(client)
    assert not smtp.mails
