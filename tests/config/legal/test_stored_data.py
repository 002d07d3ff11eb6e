"""The privacy page's lists, set beside the models, the account's export and the code that sets cookies."""

import gc
import json
import re
from datetime import timedelta
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import models
from django.test.utils import isolate_apps
from django.urls import get_resolver
from django.utils import timezone, translation
from django.utils.html import escape

from accounts import guests
from accounts.models import Block, User
from accounts.notifications.delivery.models import Device
from accounts.personal_data import export
from common.ratelimit import Rate
from config.celery import app
from config.legal.cookies import ZONE_COOKIE_LASTS, cookies
from config.legal.stored_data import COUNTS_KEPT_FOR, stored_data
from config.legal.tasks import ADMIN_LOG_KEPT_FOR, forget_what_is_not_needed
from tests.config.legal.impersonal import IMPERSONAL
from tests.running_site import ROOT

#: The account's own fields that its export has no need of.
SECRET = {"password"}
MADE_FROM_THE_NAMES = {"folded_name", "name_skeleton", "display_skeleton"}
THE_SITES_OWN_MARKS = {"is_active", "is_deleted", "is_guest", "is_sample", "is_superuser", "suspensions"}


def named(listing):
    return {f"{model}.{name}" for model, names in listing.items() for name in names.split()}


def on_the_page():
    return set().union(*(named(each.fields) for each in stored_data()))


def fields_of(all_models):
    stored = [model._meta for model in all_models if not model._meta.proxy]
    return {
        f"{meta.label}.{field.name}": field
        for meta in stored
        for field in meta.concrete_fields
        if field.name != "id"
    }


def unclassed(all_models):
    return fields_of(all_models).keys() - on_the_page() - named(IMPERSONAL)


@pytest.fixture
def every_model():
    return apps.get_models(include_auto_created=True)


@pytest.fixture
def exported(db, make_user):
    with ZipFile(BytesIO(export(make_user()))) as archive:
        return {name.removesuffix(".json"): json.loads(archive.read(name)) for name in archive.namelist()}


def test_every_field_is_on_the_privacy_page_or_is_known_to_be_impersonal(every_model):
    assert not unclassed(every_model), (
        "Put each in config/legal/stored_data.py, under words that cover it, and in the account's export. "
        "If it says nothing of a person, put it in tests/config/legal/impersonal.py."
    )


@isolate_apps("accounts")
def test_a_new_field_is_noticed():
    class Phone(models.Model):  # noqa: DJ008
        number = models.CharField(max_length=20)

        class Meta:
            app_label = "accounts"

    assert unclassed([Phone]) == {"accounts.Phone.number"}


def test_the_lists_name_only_fields_that_exist_and_each_once(every_model):
    assert not (on_the_page() | named(IMPERSONAL)) - fields_of(every_model).keys()
    assert not on_the_page() & named(IMPERSONAL)


def test_nothing_that_points_at_a_user_or_holds_an_address_passes_as_impersonal(every_model):
    personal = {
        name
        for name, field in fields_of(every_model).items()
        if User in (field.model, field.related_model)
        or isinstance(field, models.EmailField | models.GenericIPAddressField)
    }
    assert not personal & named(IMPERSONAL)


def test_the_page_and_the_export_list_the_same_things(exported):
    assert {name for each in stored_data() for name in each.exported_as.split()} == exported.keys()
    assert [each.title for each in stored_data() if not (each.exported_as or each.not_exported)] == []


def test_the_export_has_every_field_of_the_account(exported):
    wanted = {field.name for field in User._meta.concrete_fields} - {"id"}
    assert wanted - exported["account"][0].keys() == SECRET | MADE_FROM_THE_NAMES | THE_SITES_OWN_MARKS


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_page_shows_all_of_both_lists(client, db, language):
    page = client.get("/legal/privacy/", headers={"Accept-Language": language}).text
    with translation.override(language):
        words = [word for cookie in cookies() for word in cookie]
        for each in stored_data():
            words += [each.title, each.what, each.why, each.seen_by, each.kept, each.not_exported]
    assert [each for each in words if escape(each) not in page] == []


def test_the_page_says_when_requests_are_logged(client, db, settings):
    assert "keeps no log of visits" in client.get("/legal/privacy/").text
    settings.MIDDLEWARE = ["config.server.monitoring.requests.RequestLogMiddleware", *settings.MIDDLEWARE]
    assert "also logs each request" in client.get("/legal/privacy/").text


def test_no_count_of_a_network_lasts_longer_than_the_page_says():
    assert get_resolver().url_patterns  # which has imported every rate
    longest = max(each.seconds for each in gc.get_objects() if type(each) is Rate)
    assert timedelta(seconds=2 * longest) <= COUNTS_KEPT_FOR


def files_with(pattern):
    parts = ("accounts", "common", "config", "games", "tournaments")
    sources = [path for part in parts for end in ("py", "js") for path in (ROOT / part).rglob(f"*.{end}")]
    found = {
        path.relative_to(ROOT).as_posix(): re.findall(pattern, path.read_text("utf-8")) for path in sources
    }
    return {name: len(uses) for name, uses in found.items() if uses}


def test_nothing_else_sets_a_cookie_or_stores_in_the_browser():
    """Tell of a new one in config/legal/cookies.py or default_texts.py, and then count it here."""
    assert files_with(r"set_(?:signed_)?cookie\(|document\.cookie =") == {
        "accounts/notifications/delivery/views.py": 1,
        "config/static/js/device.js": 1,
        "tournaments/reading/parts.py": 1,
    }
    assert files_with(r"\.setItem\(|indexedDB|caches\.open") == {
        "config/static/js/device.js": 1,
        "config/static/js/service_worker.js": 1,
        "config/static/js/submit_once.js": 1,
        "games/web/lobby/static/lobby/notices.js": 2,
        "games/web/table/static/table/storage.js": 3,
    }
    assert f"A_YEAR = {ZONE_COOKIE_LASTS.days} * 24" in (ROOT / "config/static/js/device.js").read_text(
        "utf-8"
    )


def test_a_visit_sets_only_cookies_that_are_listed(client, db):
    client.get("/accounts/signup/")
    client.post("/language/", {"language": "es"})
    password = "sota-de-bastos-8"
    client.post("/accounts/signup/", {"username": "ana", "password1": password, "password2": password})
    assert {"sessionid", "csrftoken"} <= client.cookies.keys() <= {cookie.name for cookie in cookies()}


def test_every_task_that_keeps_a_promise_is_scheduled():
    app.loader.import_default_modules()
    assert app.conf.beat_schedule.keys() & app.tasks.keys() >= {
        "accounts.admission.tasks.forget_expired",
        "accounts.notifications.tasks.forget_old_notifications",
        "accounts.tasks.tidy_up",
        "config.legal.tasks.forget_what_is_not_needed",
        "games.chat.tasks.forget_old_lines",
        "games.web.matchmaking.tasks.forget_the_past",
        "tournaments.tasks.forget_old_journals",
    }


def test_the_admins_log_is_kept_for_as_long_as_the_page_says(db, make_user):
    staff, limit = make_user(), timezone.now() - ADMIN_LOG_KEPT_FOR
    for name, days in (("old", -1), ("recent", 1)):
        at = limit + timedelta(days=days)
        LogEntry.objects.create(user=staff, action_flag=CHANGE, object_repr=name, action_time=at)
    forget_what_is_not_needed()
    assert [each.object_repr for each in LogEntry.objects.all()] == ["recent"]


def test_a_forgotten_guest_whose_name_stays_leaves_nothing_else(db, make_user):
    long_ago = timezone.now() - guests.KEPT_FOR - timedelta(days=1)
    gone = make_user(is_guest=True, is_active=False, last_login=long_ago)
    in_a_slow_match = make_user(is_guest=True, last_login=long_ago)
    suspended_member = make_user(is_active=False, last_login=long_ago)
    User.objects.update(browser_time_zone="Atlantic/Canary")
    pest = make_user()
    for user in (gone, in_a_slow_match, suspended_member):
        Block.objects.create(blocker=user, blocked=pest)
        Device.objects.create(user=user, endpoint=user.username, cookie=user.username)

    forget_what_is_not_needed()

    kept = {in_a_slow_match, suspended_member}
    assert {each.blocker for each in Block.objects.all()} == kept
    assert {each.user for each in Device.objects.all()} == kept
    assert set(User.objects.exclude(browser_time_zone="")) == kept
