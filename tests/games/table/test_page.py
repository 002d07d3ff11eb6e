import re

import pytest
from django.test import Client
from django.urls import reverse

from games.matches import seating
from games.rules.catalog import GAMES

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(make_user):
    return seating.open_table(host=make_user(), game="escoba")


def join_url(match):
    return reverse("table:join", args=[match.pk])


@pytest.mark.parametrize("game", GAMES)
def test_the_page_holds_no_secret_and_no_inline_code(client, make_user, game):
    host = make_user()
    match = seating.open_table(host=host, game=game, bots=["random"])
    seating.get_ready(match_id=match.pk, user_id=host.pk, cut="")

    page = client.get(match.get_absolute_url()).text

    assert f'data-game="{game}"' in page
    assert match.seed not in page
    assert not re.search(r"""["'](1?\d[oceb])["']""", page)
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on\w+=", page)


def test_an_unknown_match_is_not_found(client, make_user):
    client.force_login(make_user())

    assert client.get(reverse("table:match", args=["nothing"])).status_code == 404
    assert client.post(reverse("table:join", args=["nothing"])).status_code == 404


def test_a_visitor_is_sent_to_log_in_and_back_to_the_table(client, match):
    login = f"{reverse('account_login')}?next={match.get_absolute_url()}"
    page = client.get(match.get_absolute_url()).text

    assert f'href="{login}">Log in to take a seat' in page
    assert join_url(match) not in page
    assert client.post(join_url(match)).url == login
    assert match.seats.count() == 1


def test_joining_twice_takes_one_seat(client, make_user, match):
    user = make_user()
    client.force_login(user)

    for _ in range(2):
        assert client.post(join_url(match)).url == match.get_absolute_url()
    assert match.seats.filter(user=user).count() == 1


def test_joining_takes_a_post_from_the_site_itself(make_user, match):
    client = Client(enforce_csrf_checks=True)
    client.force_login(make_user())

    assert client.get(join_url(match)).status_code == 405
    assert client.post(join_url(match)).status_code == 403
    assert match.seats.count() == 1


def test_a_latecomer_is_told_that_the_table_is_full(client, make_user, match):
    seating.join(match_id=match.pk, user=make_user())
    client.force_login(make_user())

    assert "This table is full." in client.post(join_url(match), follow=True).text


def test_the_link_to_share_is_the_public_address(client, match, settings):
    settings.PUBLIC_URL = "https://club.example"

    assert f'value="https://club.example/matches/{match.pk}/"' in client.get(match.get_absolute_url()).text


def test_the_page_and_its_script_speak_spanish(client, match):
    spanish = {"accept-language": "es"}

    assert "Copiar el enlace" in client.get(match.get_absolute_url(), headers=spanish).text
    assert "Te toca" in client.get(reverse("javascript-catalog"), headers=spanish).text
