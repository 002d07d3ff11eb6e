"""A table's page is cheap: few queries, and its fixed parts drawn once without being anyone's."""

import re

import pytest
from django.middleware.csrf import _unmask_cipher_token
from django.template import engines
from django.test import Client
from django.utils.crypto import get_random_string

from games.matches.models import Match
from tests.tables import start_match
from tests.tournaments.building import make_tournament
from tournaments.engine.advance import advance

pytestmark = pytest.mark.django_db


def page_of(user, path, language="en"):
    client = Client(headers={"Accept-Language": language})
    if user:
        client.force_login(user)
    client.cookies["csrftoken"] = get_random_string(32)
    page = client.get(path).text
    secrets = {_unmask_cipher_token(token) for token in re.findall(r'"(\w{64})"', page)}
    assert secrets == {client.cookies["csrftoken"].value}
    return re.sub(r'"\w{64}"', '"token"', page)


def test_a_table_takes_the_session_the_user_and_the_match(client, make_user, django_assert_num_queries):
    users = [make_user(), make_user()]
    match = start_match(users)
    client.force_login(users[0])
    with django_assert_num_queries(3):
        assert client.get(match.get_absolute_url()).status_code == 200


def test_a_tournaments_table_takes_one_more(client, make_user, django_assert_num_queries):
    users = [make_user(), make_user()]
    advance(make_tournament("knockout", users, online=True).pk)
    url = Match.objects.get().get_absolute_url()
    client.force_login(users[0])
    with django_assert_num_queries(4):
        assert "Copa del bar" in client.get(url).text


def test_a_page_is_the_same_whoever_was_served_before(make_user):
    ana, luis, eva = make_user(), make_user(), make_user()
    advance(make_tournament("knockout", [ana, luis], online=True).pk)
    tables = [Match.objects.get(), start_match([eva], "mentiroso", bots=["casual"])]
    tables += [start_match([luis, eva]), start_match([ana, eva])]
    paths = [*(match.get_absolute_url() for match in tables), "/", "/tournaments/", "/nowhere/"]
    visits = [(user, path, "en") for user in (ana, None) for path in paths] + [
        (ana, paths[0], "es"),
        (None, f"{paths[2]}?a=b", "en"),
    ]
    after_others = [page_of(*visit) for visit in visits]
    for visit, page in zip(visits, after_others, strict=True):
        for loader in engines["django"].engine.template_loaders:
            loader.reset()
        assert page_of(*visit) == page


def test_a_token_is_masked_afresh_for_each_page_and_is_accepted():
    client = Client(enforce_csrf_checks=True)
    tokens = [re.search(r'"(\w{64})"', client.get("/rules/escoba/").text)[1] for _ in range(3)]
    assert len({token[32:] for token in tokens}) == 3
    for token in tokens:
        assert client.post("/language/", {"language": "es", "csrfmiddlewaretoken": token}).status_code == 302
