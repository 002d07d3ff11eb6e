import json
import re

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
