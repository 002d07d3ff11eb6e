from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.preferences import last_language, last_zone
from accounts.tokens import issue_token

pytestmark = pytest.mark.django_db


def language_of(client, **headers):
    return client.get("/", headers=headers)["Content-Language"]


def test_the_headers_switch_follows_the_account_to_another_device(client, jose):
    client.force_login(jose)
    client.post("/language/", {"language": "es"})
    client.post("/language/", {"language": "xx"})
    other = Client()
    assert language_of(other, accept_language="en") == "en"
    other.force_login(jose)
    assert language_of(other, accept_language="en") == "es"


def test_going_back_to_the_browsers_language_forgets_the_switch(client, jose):
    client.force_login(jose)
    client.post("/language/", {"language": "es"})
    assert "are saved" in client.post("/accounts/preferences/", {"language": ""}, follow=True).text
    assert language_of(client, accept_language="en") == "en"


@pytest.mark.parametrize(
    ("chosen", "cookie", "shown"),
    [
        ("", "", "14:00:00+02:00"),
        ("", "Atlantic/Canary", "13:00:00+01:00"),
        ("", "Asia/Calcutta", "17:30:00+05:30"),  # an old name, which browsers still give
        ("", "../Europe", "14:00:00+02:00"),
        ("America/Bogota", "Atlantic/Canary", "07:00:00-05:00"),
    ],
)
def test_times_are_in_the_chosen_zone_or_the_browsers_or_the_sites(client, jose, chosen, cookie, shown):
    issue_token(jose)
    jose.tokens.update(created_at=datetime(2026, 7, 1, 12, tzinfo=UTC))
    client.force_login(jose)
    client.cookies["time_zone"] = cookie
    assert client.post("/accounts/preferences/", {"time_zone": chosen}).status_code == 302
    assert f"2026-07-01T{shown}" in client.get("/accounts/tokens/").text


def test_an_unknown_zone_or_language_is_refused(client, jose):
    client.force_login(jose)
    page = client.post("/accounts/preferences/", {"language": "xx", "time_zone": "Europe/Atlantis"})
    assert set(page.context["form"].errors) == {"language", "time_zone"}


@pytest.mark.parametrize(
    ("browser", "shown"),
    [
        ("en-GB,en;q=0.9", "01/07/2026"),
        ("en-NZ", "01/07/2026"),
        ("es-419,es;q=0.9,en-US;q=0.8", "01/07/2026"),
        ("en-US,en;q=0.9,es-ES;q=0.8", "07/01/2026"),
        ("en", "07/01/2026"),
    ],
)
def test_english_dates_are_in_the_order_of_the_browsers_country(client, jose, browser, shown):
    issue_token(jose)
    jose.tokens.update(created_at=datetime(2026, 7, 1, 12, tzinfo=UTC))
    client.force_login(jose)
    client.post("/language/", {"language": "en"})
    assert shown in client.get("/accounts/tokens/", headers={"accept-language": browser}).text


def test_the_browsers_language_and_zone_are_remembered_but_not_as_a_choice(db, client, make_user):
    def writes(**headers):
        with CaptureQueriesContext(connection) as queries:
            client.get("/accounts/", headers=headers)
        user.refresh_from_db()
        return sum(query["sql"].startswith("UPDATE") for query in queries)

    client.force_login(user := make_user())
    client.cookies["time_zone"] = "America/Lima"
    assert [writes(accept_language="es-PE"), writes(accept_language="es-PE")] == [1, 0]
    client.cookies["time_zone"] = "Europe/Atlantis"
    assert writes() == 0
    assert (last_language(user), last_zone(user).key) == ("es", "America/Lima")
    assert (user.language, user.time_zone) == ("", "")

    user.language, user.time_zone = "en", "Europe/Madrid"
    assert (last_language(user), last_zone(user).key) == ("en", "Europe/Madrid")
