import os
import signal
from importlib import import_module
from random import Random

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.utils import timezone, translation

from accounts.models import User
from accounts.site import current
from accounts.site.models import SiteSettings
from common.feeds import renderings
from games.matches.timing import crowding
from tests.chance import drawn_from
from tests.running_site import ROOT, Site
from tests.stand_ins import MailServer, PushService

PASSWORD = "siete-de-oros-15"
#: The tests of code that touches neither the database nor Redis.
PURE_FOLDERS = ("games/bots", "games/rules", "scripts", "tournaments/formats")
#: Those that start processes, play many matches or try everything.
SLOW_FOLDERS = (
    "access",
    "browser",
    "config/server",
    "faults",
    "fuzz",
    "games/bots",
    "half_written",
    "scripts",
    "upgrade",
)
#: These go first, or one process would end the run alone with them.
LONGEST_FOLDERS = ("faults", "upgrade")

# A query inside an event loop stalls every table, so Django must refuse it, whatever the shell says.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = ""
# Run in the background, we ignore SIGINT, and so would every process that a test stops with Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    """Give each test the markers that follow from its folder and fixtures. pyproject.toml explains them."""
    for item in items:
        folders, fixtures = folders_of(item), set(item.fixturenames)
        has_site = fixtures & {"site", "own_site", "mailing_site"} or hasattr(item.module, "Site")
        has_database = has_site or "db" in fixtures or item.get_closest_marker("django_db")
        if "chromium" in fixtures:
            item.add_marker("browser")
        elif has_database or folders.isdisjoint(PURE_FOLDERS):
            item.add_marker("services")
        if has_site or folders.intersection(SLOW_FOLDERS) or item.path.name == "test_properties.py":
            item.add_marker("slow")
    items.sort(key=lambda item: folders_of(item).isdisjoint(LONGEST_FOLDERS))


def folders_of(item):
    return {folder.as_posix().removeprefix("tests/") for folder in item.path.relative_to(ROOT).parents}


@receiver(post_migrate)
def _offer_the_first_presets_again(app_config, **_):
    """A test that commits ends by emptying every table, and later tests need the targets and clocks."""
    if app_config.label == "matches" and not apps.get_model("matches.MatchTarget").objects.exists():
        for name in ("0002_first_presets", "0011_first_slow_presets"):
            [operation] = import_module(f"games.matches.migrations.{name}").Migration.operations
            operation.code(apps, None)


def redis_slot(offset):
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    return 1 + 2 * worker + offset


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), slot=redis_slot(0)) as site:
        yield site


@pytest.fixture
def site(shared_site, django_db_blocker):
    """A running site that tests share. The ORM reads and writes its database."""
    with shared_site.watched(django_db_blocker):
        yield shared_site


@pytest.fixture
def own_site(tmp_path, django_db_blocker):
    """A site for one test to stop and start."""
    with Site(tmp_path, slot=redis_slot(1), bot_delay=0.2) as site, site.watched(django_db_blocker):
        yield site


@pytest.fixture
def mail_server():
    with MailServer() as server:
        yield server


@pytest.fixture
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture
def mailing_site(tmp_path, django_db_blocker, mail_server):
    """As `own_site`, and its mail goes to `mail_server`."""
    site = Site(tmp_path, slot=redis_slot(1), bot_delay=0.2)
    site.env |= {"EMAIL_URL": mail_server.url, "TAPETE_URL": site.url}
    with site, site.watched(django_db_blocker):
        yield site


@pytest.fixture
def make_user(request):
    names = Random(request.node.nodeid)  # their widths can change a page's layout

    def make(name=None, **fields):
        return User.objects.create_user(name or f"u{names.randbytes(5).hex()}", password=PASSWORD, **fields)

    return make


@pytest.fixture(autouse=True)
def _the_same_luck_every_time(request):
    with drawn_from(Random(request.node.nodeid + os.environ.get("TAPETE_TEST_LUCK", "")).randbytes):
        yield


@pytest.fixture(autouse=True)
def _forget_rate_limits_and_renderings():
    cache.clear()
    renderings.clear()


@pytest.fixture(autouse=True)
def _forget_the_sites_settings():
    current._copy = SiteSettings(pk=1)


@pytest.fixture(autouse=True)
def _forget_the_crowd():
    crowding.noticed.clear()


@pytest.fixture(autouse=True)
def _forget_the_last_requests_preferences():
    timezone.deactivate()
    translation.deactivate()
