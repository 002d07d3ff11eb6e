import pytest
from django.contrib.auth.models import Permission

from accounts.models import Report, User
from accounts.moderation import blocks, reporting
from common.refusals import Refusal

pytestmark = pytest.mark.django_db

QUEUE = "/admin/accounts/report/"


def report(reporter, reported, note="", evidence=""):
    reporting.report(
        reporter=reporter, reported=reported, reason="abuse", note=note, page="/here/", evidence=evidence
    )
    return Report.objects.latest("pk")


def act(client, action, *reports):
    return client.post(QUEUE, {"action": action, "_selected_action": [report.pk for report in reports]})


def test_reports_and_blocks_have_limits(make_user, jose, monkeypatch):
    other = make_user()
    for number in range(reporting.REPORTS.limit):
        report(jose, other, note=str(number))
    with pytest.raises(Refusal, match="at most 10 reports a day"):
        report(jose, other)

    monkeypatch.setattr(blocks, "MAX_BLOCKS", 1)
    for _ in range(2):
        blocks.block(blocker=jose, blocked=other)
    with pytest.raises(Refusal, match="at most 1 people"):
        blocks.block(blocker=jose, blocked=make_user())


def test_the_queue_puts_the_longest_wait_first_and_settles_reports(admin_client, make_user, jose):
    upheld, dismissed, older, newer = (report(make_user(), jose) for _ in range(4))
    act(admin_client, "uphold", upheld)
    act(admin_client, "dismiss", dismissed)
    queue = admin_client.get(QUEUE).context["cl"].result_list
    assert list(queue) == [older, newer, dismissed, upheld]
    assert [row.status for row in queue] == ["waiting", "waiting", "dismissed", "upheld"]
    assert {row.upheld for row in queue} == {1}
    assert User.objects.get(pk=jose.pk).is_active


def test_what_was_said_stays_text(admin_client, make_user, jose):
    made = report(make_user(), jose, note="<i>note</i>", evidence="<i>one</i>\ntwo")
    page = admin_client.get(f"{QUEUE}{made.pk}/change/").text
    assert "&lt;i&gt;one&lt;/i&gt;<br>two" in page
    assert "<i>" not in page


def test_suspending_needs_its_permission_and_spares_staff(client, make_user, jose):
    moderator = make_user(is_staff=True)
    client.force_login(moderator)
    reports = report(make_user(), jose), report(jose, make_user(is_staff=True))
    for codename, suspended in [("change_report", []), ("change_user", [jose])]:
        moderator.user_permissions.add(Permission.objects.get(codename=codename))
        act(client, "uphold_and_suspend", *reports)
        assert list(User.objects.filter(is_active=False)) == suspended
    assert {row.status for row in Report.objects.all()} == {"upheld"}


def test_a_moderator_can_neither_read_nor_dismiss_a_report_about_themselves(client, make_user, jose):
    moderator = make_user(is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="change_report"))
    client.force_login(moderator)
    own = report(jose, moderator)
    act(client, "dismiss", own)
    assert client.post(f"{QUEUE}{own.pk}/change/", {"status": "dismissed"}).status_code == 404
    assert Report.objects.get().status == "waiting"
