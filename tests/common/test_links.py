"""No request header has a say in a link that the site mails."""

import re

import pytest
from django.test import RequestFactory

from common.links import link_to_share
from tests.running_site import http


@pytest.mark.parametrize("root", ["//elsewhere.invalid", "/elsewhere"])
def test_daphnes_root_path_header_is_dropped(site, root):
    page = http.get(f"{site.url}/accounts/login/", headers={"Daphne-Root-Path": root})
    assert 'href="/accounts/password/reset/"' in page.text
    assert "elsewhere" not in page.text


@pytest.mark.django_db
@pytest.mark.parametrize("public", ["", "https://cartas.example.org"])
def test_a_reset_link_has_the_sites_own_address(client, settings, mailoutbox, make_user, public):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = ["*"], public
    user = make_user(email="ana@example.org")
    client.post("/accounts/password/reset/", {"email": user.email}, headers={"Host": "elsewhere.invalid"})
    [mail] = mailoutbox
    assert re.findall(r"\w+://[^/]+", mail.body) == [public or "http://127.0.0.1:8000"]
    assert "elsewhere" not in str(mail.message())


@pytest.mark.parametrize(
    ("opened_at", "shared"),
    [
        ("127.0.0.1:8000", "http://192.0.2.7:8000/x/"),
        ("localhost:8000", "http://192.0.2.7:8000/x/"),
        ("[::1]:8000", "http://192.0.2.7:8000/x/"),
        ("club.test:8000", "http://club.test:8000/x/"),
    ],
)
def test_a_link_to_share_is_one_that_another_device_can_open(settings, opened_at, shared):
    settings.ALLOWED_HOSTS, settings.LISTENING_URL = ["*"], "http://192.0.2.7:8000"
    assert link_to_share(RequestFactory().get("/", headers={"Host": opened_at}), "/x/") == shared
