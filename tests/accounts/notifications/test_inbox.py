"""Writing, wording and tidying notifications, and the pages that show them."""

import html
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation
from django.utils.translation import gettext

from accounts import personal_data
from accounts.models import User
from accounts.moderation.blocks import block
from accounts.moderation.suspension import suspend
from accounts.notifications.choices import Choices, choose
from accounts.notifications.feeds import INBOX, UNREAD
from accounts.notifications.inbox import clear, notify
from accounts.notifications.kinds import KINDS, kind
from accounts.notifications.models import KEPT_FOR, MAX_KEPT, Choice, Notification
from accounts.notifications.tasks import forget_old_notifications
from accounts.notifications.wording import listing
from common.feeds import Reader
from tests.conftest import PASSWORD

SMTP = "django.core.mail.backends.smtp.EmailBackend"


@pytest.fixture(autouse=True)
def _kinds():
    kind("note", label="A note", mail=True)(lambda facts: facts["text"])
    kind("wave", label="A wave")(lambda facts: f"{facts['sender']} with {facts['names']}")
    kind("hello", label="Hello")(lambda facts: gettext("Your account"))
    yield
    for name in ("note", "wave", "hello"):
        KINDS.pop(name, None)


@pytest.fixture
def ana(db, client):
    client.force_login(user := User.objects.create_user("ana"))
    return user


@pytest.fixture
def luis(db):
    return User.objects.create_user("luis")


def note(*users, text="news", about="thing", url="/history/"):
    notify([user.pk for user in users], "note", about=about, url=url, facts={"text": text})


def wave(to, sender=None, people=(), about="wave"):
    facts = {"people": [user.pk for user in people]}
    notify([to.pk], "wave", about=about, url="/", facts=facts, sender_id=sender and sender.pk)


def texts(user):
    return [each["text"] for each in listing(user.pk)]


def unread(user):
    return UNREAD.read([Reader(user.pk)])[Reader(user.pk)]


def entries(page):
    return re.findall(r'class="entry-text">([^<]*)<', page.text)


class TestWriting:
    def test_a_newer_one_replaces_the_unread_one_about_the_same_thing(self, ana, luis):
        note(ana, luis, text="first")
        note(ana, text="apart", about="other")
        note(ana, ana, text="second")
        assert (texts(ana), texts(luis)) == (["second", "apart"], ["first"])
        ana.notifications.update(read_at=timezone.now())
        note(ana, text="third")
        assert texts(ana) == ["third", "second", "apart"]

    def test_clearing_takes_only_what_it_names(self, ana, luis, django_assert_num_queries):
        note(ana, luis)
        with django_assert_num_queries(2):
            clear("thing", kinds=["wave"])
            clear("other")
        clear("thing", user_ids=User.objects.filter(username="ana").values("pk"))
        assert (texts(ana), texts(luis)) == ([], ["news"])

    def test_an_act_that_is_rolled_back_tells_and_clears_nothing(self, ana):
        note(ana, text="true")
        with transaction.atomic():
            clear("thing")
            note(ana, text="false", about="other")
            transaction.set_rollback(True)
        assert texts(ana) == ["true"]

    def test_a_crowd_costs_few_queries(self, db):
        crowd = User.objects.bulk_create(User(username=f"u{n}", folded_name=f"u{n}") for n in range(512))
        note(*crowd)
        with CaptureQueriesContext(connection) as queries:
            note(*crowd, text="again")
        assert len(queries) <= 20  # Django writes SQLite 999 values at a time
        assert Notification.objects.count() == Notification.objects.filter(facts__text="again").count() == 512

    def test_mail_is_due_only_where_it_is_wanted_and_can_go(self, ana, luis, make_user, settings):
        eva = make_user()
        User.objects.exclude(pk=luis.pk).update(email_confirmed=True, email=F("username"))
        choose(eva, {("note", "mail"): False})
        settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
        note(ana, about="with no server")
        settings.EMAIL_BACKEND = SMTP
        note(ana, luis, eva)
        due = Notification.objects.exclude(mail_due_at=None)
        assert list(due.values_list("user", "about")) == [(ana.pk, "thing")]

    def test_delivery_is_woken_after_the_commit_and_only_for_something(
        self, ana, luis, monkeypatch, django_capture_on_commit_callbacks
    ):
        monkeypatch.setattr("accounts.notifications.inbox.enqueue", (woken := []).append)
        luis.devices.create(endpoint="https://push.invalid/1")
        with django_capture_on_commit_callbacks(execute=True):
            note(ana)
        with django_capture_on_commit_callbacks(execute=True):
            note(luis)
            assert not woken
        assert len(woken) == 1

    @pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
    def test_two_acts_at_once_neither_wait_for_each_other_nor_leave_two(self, transactional_db, ana):
        for about in ("a", "b"):
            note(ana, about=about, text="old")
        in_step = threading.Barrier(2, timeout=20)

        def act(order):
            try:
                with transaction.atomic():
                    for about in order:
                        note(ana, about=about)
                        in_step.wait()
            finally:
                connection.close()

        with ThreadPoolExecutor() as threads:
            list(threads.map(act, ["ab", "ba"]))
        assert sorted(ana.notifications.values_list("about", "facts__text")) == [("a", "news"), ("b", "news")]


class TestPeople:
    @pytest.mark.parametrize("by_reader", [True, False])
    def test_nobody_hears_from_or_of_a_person_across_a_block(self, ana, luis, make_user, by_reader):
        eva = make_user("eva")
        wave(ana, luis, about="before")
        wave(ana, eva, [luis, eva])
        block(blocker=ana if by_reader else luis, blocked=luis if by_reader else ana)
        wave(ana, luis, about="after")
        assert (texts(ana), unread(ana)) == (["eva with ['eva']"], 1)

    def test_a_deleted_name_is_shown_nowhere(self, ana, luis, client):
        wave(ana, luis, [luis])
        assert "luis" in client.get("/notifications/").text
        personal_data.delete_account(luis)
        assert "luis" not in client.get("/notifications/").text
        assert texts(ana) == ["Deleted player with ['Deleted player']"]

    @pytest.mark.parametrize(("end", "choices_left"), [(suspend, 1), (personal_data.delete_account, 0)])
    def test_whoever_is_gone_keeps_none_and_gets_none(self, ana, luis, end, choices_left):
        note(ana, luis)
        choose(ana, {("note", "mail"): False})
        end(ana)
        note(ana, about="later")
        assert [row.user for row in Notification.objects.all()] == [luis]
        assert Choice.objects.count() == choices_left

    def test_the_export_has_ones_own(self, ana, luis):
        note(ana, text="hers")
        note(luis, text="his")
        choose(ana, {("note", "mail"): False})
        read = ZipFile(BytesIO(personal_data.export(ana))).read
        assert [row["text"] for row in json.loads(read("notifications.json"))] == ["hers"]
        assert json.loads(read("notification_choices.json")) == [
            {"kind": "note", "channel": "mail", "wanted": False}
        ]


def test_another_releases_kinds_and_facts_break_nothing(ana, luis, client):
    wave(ana, luis)
    choose(ana, {("wave", "push"): True})
    notify([ana.pk], "note", about="thing", url="/", facts={"renamed": "news"})
    del KINDS["wave"]
    assert entries(client.get("/notifications/")) == texts(ana) == ["A note"]
    assert unread(ana) == 1
    assert not Choices([ana.pk]).wants(ana.pk, "wave", "push")
    assert (
        client.get("/notifications/choices/").status_code
        == client.post("/accounts/export/").status_code
        == 200
    )


def test_the_old_and_the_excess_are_tidied(ana, luis):
    Notification.objects.bulk_create(
        Notification(user=ana, kind="note", facts={"text": str(n)}) for n in range(MAX_KEPT + 2)
    )
    for about, age in (("old", KEPT_FOR), ("young", KEPT_FOR - timedelta(hours=1))):
        Notification.objects.create(user=luis, about=about, created_at=timezone.now() - age)
    forget_old_notifications()
    assert ana.notifications.count() == MAX_KEPT
    assert texts(ana)[-1] == "2"
    assert luis.notifications.get().about == "young"


class TestInbox:
    def test_it_is_worded_when_read_and_text_stays_text(self, ana, client):
        note(ana, text="<b>\r\n&")
        with translation.override("en"):
            notify([ana.pk], "hello", about="hello", url="/", facts={})
        page = client.get("/notifications/", headers={"Accept-Language": "es"})
        assert entries(page) == ["Tu cuenta", "&lt;b&gt; &amp;"]

    def test_it_is_paged_newest_first(self, ana, client):
        for number in range(21):
            note(ana, text=str(number), about=str(number))
        first = client.get("/notifications/")
        assert entries(first) == [str(number) for number in range(20, 0, -1)]
        assert "?page=2" in first.text
        for page, top in (("2", "0"), ("9", "0"), ("0", "20"), ("²", "20"), ("9" * 30, "20")):
            assert entries(client.get("/notifications/", {"page": page}))[0] == top

    def test_all_readers_are_read_at_once(self, ana, luis, django_assert_num_queries):
        wave(ana, luis)
        wave(luis, ana)
        with django_assert_num_queries(4):
            pages = INBOX.read([Reader(ana.pk, ("1",)), Reader(luis.pk, ("1",)), Reader(None, ("1",))])
        assert [page.entries[0].text for page in pages.values()] == ["luis with []", "ana with []"]

    def test_marking_all_spares_what_came_since_the_page(self, ana, luis, client):
        note(ana, luis)
        [newest] = re.findall(r'name="newest" value="(\d+)"', client.get("/notifications/").text)
        note(ana, about="since")
        client.post("/notifications/read/", {"newest": newest})
        assert [each["read"] for each in listing(ana.pk)] == [False, True]
        assert unread(luis) == 1

    def test_a_link_logs_in_marks_it_read_and_leads_on_even_once_it_is_gone(self, make_user, db):
        note(user := make_user(), url="/history/?game=escoba&page=1")
        user.notifications.update(mail_due_at=timezone.now())
        link, phone = user.notifications.get().link, Client()
        form = phone.get(link, follow=True)
        [then] = re.findall(r'name="next" value="([^"]*)"', form.text)[-1:]
        login = {"login": user.username, "password": PASSWORD, "next": html.unescape(then)}
        way = phone.post("/accounts/login/", login, follow=True).redirect_chain
        assert way[-1][0] == "/history/?game=escoba&page=1"
        assert (unread(user), user.notifications.get().mail_due_at) == (0, None)
        clear("thing")
        assert phone.get(link).url == "/history/?game=escoba&page=1"

    @pytest.mark.parametrize(
        "to", ["", "https://example.org/", "//example.org", "/\\example.org", "/\n", "admin:index"]
    )
    def test_a_link_leads_nowhere_else(self, ana, client, to):
        assert client.get("/notifications/open/", {"about": "\0", "to": to}).url == "/notifications/"


class TestChoices:
    def test_only_the_boxes_that_were_shown_and_changed_are_stored(self, ana, client):
        pushed = [name for name, each in KINDS.items() if each.push and name != "note"]
        client.post("/notifications/choices/", {"channel": ["push", "pigeon"], "push": [*pushed, "unknown"]})
        assert list(Choice.objects.values_list("kind", "channel", "wanted")) == [("note", "push", False)]
        assert Choices([ana.pk]).wants(ana.pk, "note", "mail")
        assert not re.search(
            'name="push" value="note"[^>]*checked', client.get("/notifications/choices/").text
        )
        client.post("/notifications/choices/", {"channel": "push", "push": "note"})
        assert Choices([ana.pk]).wants(ana.pk, "note", "push")

    @pytest.mark.parametrize(
        ("backend", "account", "says"),
        [
            ("django.core.mail.backends.console.EmailBackend", {}, "has no mail server"),
            (SMTP, {"is_guest": True}, "Guests get no email"),
            (SMTP, {}, "has no address"),
            (SMTP, {"email": "a@example.org"}, "until you confirm a@example.org"),
            (SMTP, {"email": "a@example.org", "email_confirmed": True}, "goes to a@example.org"),
        ],
    )
    def test_it_says_why_no_mail_comes(self, ana, client, settings, backend, account, says):
        settings.EMAIL_BACKEND = backend
        User.objects.update(**account)
        assert says in client.get("/notifications/choices/").text

    def test_it_has_the_switch_for_push_and_says_when_night_is(self, ana, client):
        client.cookies["time_zone"] = "America/Mexico_City"
        page = client.get("/notifications/choices/", headers={"Accept-Language": "es"}).text
        assert "<push-switch" in page
        assert "De 23:00 a 08:00 (America/Mexico City)" in page
