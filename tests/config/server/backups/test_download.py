"""A superuser downloads a backup. tests/access has who else may not."""

import os
import time

import pytest
from django.test import Client

from accounts.rates import WRONG_PASSWORDS
from config.server.backups import folder, views
from tests.conftest import PASSWORD
from tests.running_site import http

PAGE = "/admin/backups/"


@pytest.fixture
def host(make_user, client):
    client.force_login(make_user(is_staff=True, is_superuser=True))
    return client


def link_to(client, file):
    page = client.post(PAGE, {"backup": file.name, "password": PASSWORD}, follow=True)
    assert "Your download is starting." in page.text
    return page["Refresh"].removeprefix("0; url=")


@pytest.mark.django_db
def test_the_password_opens_one_backup_for_a_few_minutes(host, backup_aged, monkeypatch):
    chosen, other = backup_aged(size=500), backup_aged(days=1)
    link = link_to(host, chosen)
    assert "Refresh" not in host.get(PAGE)  # coming back starts no second download
    answer = host.get(link, headers={"Accept-Encoding": "gzip"})
    assert (answer.getvalue(), answer["Content-Length"]) == (chosen.read_bytes(), "500")
    assert "no-store" in answer["Cache-Control"]
    assert host.get(link.replace(chosen.name, other.name)).url == PAGE

    later = time.time() + views.SECONDS_TO_DOWNLOAD
    monkeypatch.setattr(time, "time", lambda: later)
    assert host.get(link).url == PAGE


@pytest.mark.django_db
def test_only_a_listed_backup_is_offered_and_guesses_are_limited(host, backup_aged):
    name = backup_aged().name
    assert "no longer kept" in host.post(PAGE, {"backup": "../secret-key", "password": PASSWORD}).text
    for _ in range(WRONG_PASSWORDS.times):
        assert "your current password" in host.post(PAGE, {"backup": name, "password": "guess"}).text
    assert "Wait a little" in host.post(PAGE, {"backup": name, "password": PASSWORD}).text


def test_a_download_is_read_from_the_disk_only_as_fast_as_the_client_takes_it(site, make_user, settings):
    """So what is written at the file's end, after the client has begun, is what the client gets."""
    settings.DATA_DIR, size = site.folder, 64 * 1024**2
    (file := folder.new_file("tapete")).touch()
    os.truncate(file, size)
    (browser := Client()).force_login(make_user(is_staff=True, is_superuser=True))
    link = link_to(browser, file)
    cookie = {"Cookie": f"sessionid={browser.session.session_key}"}
    with http.stream("GET", site.url + link, headers=cookie) as slow:
        assert len(http.get(site.url + link, headers=cookie).content) == size  # time enough to read it all
        with file.open("r+b") as opened:
            opened.seek(size - 3)
            opened.write(b"end")
        content = slow.read()
    assert (len(content), content[-3:]) == (size, b"end")
    with http.stream("GET", site.url + link, headers=cookie):
        file.unlink()  # and this client leaves, which must log no error
