import json
import re
import struct

import pytest

pytestmark = pytest.mark.django_db


def test_the_offline_page_says_nothing_of_who_is_logged_in(client, make_user):
    for_a_visitor = client.get("/offline/").text
    client.force_login(make_user())
    assert client.get("/offline/").text == for_a_visitor
    assert "No connection" in for_a_visitor


def test_each_language_has_its_own_offline_copy(client):
    scripts = [
        client.get("/service-worker.js", headers={"accept-language": code}).text for code in ("es", "en")
    ]
    spanish, english = (json.loads(re.search(r"= (.*);", script)[1]) for script in scripts)
    assert spanish["cache"] != english["cache"]


def test_the_manifest_names_icons_of_the_sizes_it_claims(client, settings):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        png = (settings.CONFIG_DIR / "static" / icon["src"].removeprefix(settings.STATIC_URL)).read_bytes()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]
