"""The link that makes the first admin, and the steps after it."""

import time
from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts.models import User
from accounts.site.current import stored_site
from config.server.first_run import link
from tests.club import set_site
from tests.conftest import PASSWORD

pytestmark = pytest.mark.django_db
PAGE = "/first-run/"


def printed():
    return f"{PAGE}?{urlsplit(link.lines_for_the_console()[-1].strip()).query}"


def sign_up(client, name="rosa", **fields):
    return client.post(PAGE, {"username": name, "password1": PASSWORD, "password2": PASSWORD} | fields)


def admins():
    return [user.username for user in User.objects.filter(is_superuser=True, is_staff=True)]


def test_the_link_makes_an_admin_who_is_logged_in_and_no_page_holds_its_key(client):
    address = printed()
    page = client.get(address, follow=True)
    assert page.redirect_chain == [(PAGE, 302)]
    assert address.partition("=")[2] not in page.text
    assert sign_up(client, email="Rosa@example.org").url == "/first-run/club/"
    rosa = User.objects.get()
    assert admins() == ["rosa"]
    assert rosa.check_password(PASSWORD)
    assert (rosa.email, rosa.pending_email) == ("", "rosa@example.org")
    assert client.get("/admin/").status_code == 200
    assert link.lines_for_the_console() == []


def test_the_first_admin_may_take_a_name_that_is_kept_for_staff(client):
    client.get(printed())
    sign_up(client, "admin")
    assert admins() == ["admin"]


@pytest.mark.parametrize("damage", [lambda it: PAGE, lambda it: it[:-1], lambda it: f"{PAGE}?key=ñ%00.."])
def test_without_the_whole_link_nobody_is_made(client, damage):
    assert "link from the console" in client.get(damage(printed()), follow=True).text
    assert sign_up(client).status_code == 403
    assert not User.objects.exists()


def test_a_link_from_a_site_with_another_key_is_refused(client, settings):
    address = printed()
    settings.SECRET_KEY = "another" * 8
    client.get(address)
    assert sign_up(client).status_code == 403


def test_it_lapses_even_in_a_browser_that_has_opened_it(client, monkeypatch):
    client.get(printed())
    later = time.time() + link.HOURS_VALID * 3600 + 5
    monkeypatch.setattr(time, "time", lambda: later)
    assert sign_up(client).status_code == 403


def test_it_works_once_even_if_the_site_loses_its_admin(client):
    address, second = printed(), Client()
    for browser in (client, second):
        browser.get(address)
    sign_up(client)
    assert "already has an admin" in sign_up(second, "luis").text
    User.objects.update(is_active=False)
    second.get(address)
    assert sign_up(second, "luis").status_code == 403
    assert admins() == ["rosa"]
    second.get(printed())
    assert sign_up(second, "luis").status_code == 302


def test_of_two_who_pass_the_first_check_together_only_one_becomes_admin():
    key = printed().partition("=")[2]
    link.make_admin(key, User(username="rosa"))
    with pytest.raises(link.SpentError):
        link.make_admin(key, User(username="luis"))
    assert admins() == ["rosa"]


def test_an_admin_made_by_command_ends_it(client):
    client.get(printed())
    User.objects.create_superuser("root")
    assert sign_up(client).status_code == 403


def test_a_mistake_in_the_form_does_not_spend_it(client, make_user):
    make_user("José")
    client.get(printed())
    assert "taken" in sign_up(client, "jose").text
    assert "password2" in sign_up(client, password2="otra-cosa-99").context["form"].errors
    assert sign_up(client).status_code == 302


@pytest.mark.parametrize("sign_up_by", ["invitation", "approval"])
def test_it_works_on_a_site_that_is_closed_to_others(client, sign_up_by):
    set_site(members_only=True, sign_up=sign_up_by, guests=False)
    client.get(printed())
    sign_up(client)
    assert client.get("/admin/").status_code == 200


def test_each_step_saves_only_its_own_choices_and_going_back_shows_them(client):
    client.get(printed())
    sign_up(client)
    assert client.get(PAGE).url == "/first-run/club/"
    assert client.post("/first-run/club/", {"name": "La Peña"}).url == "/first-run/entry/"
    assert stored_site().guests
    assert client.post("/first-run/entry/", {"sign_up": "invitation"}).url == "/first-run/legal/"
    assert client.post("/first-run/legal/", {"responsible": "Rosa", "contact": "r@a.es"}).url == "/admin/"
    site = stored_site()
    assert (site.name, site.sign_up, site.guests, site.responsible) == (
        "La Peña",
        "invitation",
        False,
        "Rosa",
    )
    assert client.get("/first-run/club/").context["form"]["name"].value() == "La Peña"
    assert client.get("/first-run/other/").status_code == 404
