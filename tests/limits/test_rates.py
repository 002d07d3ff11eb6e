"""How often a network or a user may knock."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts import rates
from accounts.tokens import issue_token
from common.addresses import network_of
from common.refusals import Refusal

pytestmark = pytest.mark.django_db


def wait_for(rate, who):
    try:
        rate.spend(who)
    except Refusal as refusal:
        return refusal.retry_after
    return 0


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "network"),
    [
        (0, "192.0.2.1", "198.51.100.9", "192.0.2.1"),
        (1, "10.0.0.1", "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        (2, "10.0.0.1", "198.51.100.9, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        (2, "10.0.0.1", "192.0.2.1", "192.0.2.1"),
        (1, "10.0.0.1", "198.51.100.9, unknown", "10.0.0.1"),
        (1, "10.0.0.1", "", "10.0.0.1"),
        (1, "10.0.0.1", "2001:DB8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        (0, "fe80::1%eth0", "", "fe80::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_a_network_is_known_only_from_our_own_proxies(rf, settings, proxies, peer, forwarded, network):
    settings.PROXIES = proxies
    assert network_of(rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})) == network


@pytest.mark.parametrize("rate", [rates.GUESTS, rates.SIGNUPS, rates.LOGINS], ids=lambda rate: rate.name)
def test_a_whole_bar_may_try_three_times_at_once_and_the_count_is_exact(rate):
    with ThreadPoolExecutor(50) as crowd:
        waits = list(crowd.map(partial(wait_for, rate), ["bar"] * (rate.limit + 10)))
    assert waits.count(0) == rate.limit >= 3 * 200


def test_checking_counts_nothing_and_a_reset_is_for_one_alone():
    rate = replace(rates.WRONG_PASSWORDS, times=1)
    for who in ("ana", "luis"):
        rate.check(who)
        rate.spend(who)
    rate.reset("ana")
    rate.spend("ana")
    with pytest.raises(Refusal, match="Wait a little"):
        rate.check("luis")


def test_the_wait_that_is_stated_is_enough(settings):
    settings.PEOPLE_PER_ADDRESS = 1
    rate = replace(rates.GUESTS, times=1, seconds=1)
    while not (wait := wait_for(rate, "bar")):
        pass
    time.sleep(wait)
    assert wait_for(rate, "bar") == 0


@pytest.mark.parametrize(
    ("path", "limit"), [("signup", 3), ("login", 5), ("password/reset", 3), ("password/reset/key/1-x", 3)]
)
def test_a_form_that_a_network_sends_too_often_names_the_limit(client, settings, path, limit):
    settings.PEOPLE_PER_ADDRESS, path = 1, f"/accounts/{path}/"
    *allowed, refused = (
        client.post(path, headers={"X-Forwarded-For": f"192.0.2.{number}", "Accept-Language": "es"})
        for number in range(limit + 1)
    )
    assert {page.status_code for page in allowed} == {200}
    assert (refused.status_code, f"el límite es de {limit} en 10 minutos" in refused.text) == (429, True)
    assert 0 < int(refused["Retry-After"]) <= 600
    assert client.get(path).status_code == client.post(path, REMOTE_ADDR="192.0.2.1").status_code == 200


def test_the_limits_that_allauth_keeps_are_named_too(client, make_user):
    *_, page = (client.post("/accounts/password/reset/", {"email": "a@example.org"}) for _ in range(4))
    assert "3 password resets in 5 minutes" in page.text
    client.force_login(make_user())
    *_, page = (client.post("/accounts/password/change/") for _ in range(6))
    assert "5 password changes a minute" in page.text


def test_the_api_counts_a_user_over_all_tokens_and_others_by_network(client, settings, make_user):
    settings.TABLES_PER_USER = settings.PEOPLE_PER_ADDRESS = 1
    ana = make_user()
    tokens = [issue_token(ana), issue_token(ana)]

    def ask(token=None):
        return client.get(
            "/api/v1/matches/none", headers={"Authorization": f"Bearer {token}"} if token else {}
        )

    assert [ask(token).status_code for token in [None, "wrong"] * 8] == [404, 401] * 7 + [404, 429]
    assert [ask(token).status_code for token in tokens * 15] == [404] * 30
    refused = ask(tokens[0])
    assert refused.json() == {
        "code": "rate_limited",
        "message": "Too many requests: the limit is 30 a minute.",
    }
    assert 0 < int(refused["Retry-After"]) <= 60
    assert ask(issue_token(make_user())).status_code == 404
    client.force_login(ana)
    assert client.post("/api/v1/matches/none/join").status_code == 429


@pytest.mark.parametrize("depth", [16, 20_000])
def test_an_api_body_that_is_too_deep_names_the_limit(client, make_user, depth):
    client.force_login(make_user())
    body = f'{{"game": "escoba", "options": {"[" * depth}{"]" * depth}}}'
    refused = client.post("/api/v1/matches", body, "application/json")
    assert (refused.status_code, "16 levels" in refused.json()["message"]) == (400, True)


def test_a_form_with_a_file_has_no_more_room_for_text():
    form = {"login": "x" * 70_000, "file": SimpleUploadedFile("list.csv", b"Ana")}
    page = Client().post("/accounts/login/", form)
    assert (page.status_code, "64.0\xa0KB of text" in page.text) == (413, True)
