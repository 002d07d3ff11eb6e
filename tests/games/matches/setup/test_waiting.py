"""A table that people arranged waits for them, and one that is called off says why."""

import re

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.template.loader import render_to_string

from games.matches.models import Match
from games.matches.output.state import current_state
from games.matches.play import leaving, presence
from games.matches.play.timeouts import sweep
from games.matches.setup import seating
from games.web.matchmaking.models import Lapse
from tests.tables import fresh, let_time_pass, start_match


def get_ready(match, user, cut=""):
    seating.get_ready(match_id=match.id, user_id=user.pk, cut=cut)
    return fresh(match)


def wait(minutes):
    let_time_pass(minutes * 60)
    sweep()


@pytest.fixture
def without_its_host(users):
    """Ana's ranked table, at which Luis sits ready."""
    match = seating.open_table(host=users[0], game="escoba", ranked=True)
    seating.join(match_id=match.id, user=users[1])
    return get_ready(match, users[1], "first")


def test_whoever_waited_long_is_asked_again_before_the_deal(users, without_its_host):
    ana, luis, *_ = users
    wait(10)

    asked = get_ready(without_its_host, ana, "mine")
    assert (asked.status, [seat.ready for seat in asked.chairs]) == ("starting", [True, False])
    assert asked.version > without_its_host.version
    dealt = get_ready(asked, luis, "second")
    assert (dealt.status, dealt.shuffle.cuts) == ("playing", ("mine", "first"))


def test_a_host_who_never_comes_back_is_not_barred(without_its_host):
    wait(31)
    assert current_state(fresh(without_its_host), None)["called_off"] == {"cause": "not_ready", "seats": [0]}
    assert not Lapse.objects.exists()


def test_the_link_outlives_someone_who_tires_of_waiting(users, without_its_host, client):
    ana, luis, marta, _ = users
    client.force_login(luis)
    assert client.post(f"/matches/{without_its_host.id}/leave/").url == "/"

    seating.join(match_id=without_its_host.id, user=marta)
    get_ready(without_its_host, marta)
    assert get_ready(without_its_host, ana).status == "playing"


def test_leaving_a_moment_after_the_deal_loses_nothing(users, client):
    match = start_match(users[:2])
    client.force_login(users[1])
    assert client.post(f"/matches/{match.id}/leave/").url == match.get_absolute_url()
    assert fresh(match).status == "playing"


def test_an_open_tables_wait_runs_from_when_its_host_left(users):
    match = seating.open_table(host=users[0], game="escoba")
    presence.arrive(match_id=match.id, user_id=users[0].pk, channel="tab")
    wait(29)
    presence.depart(channel="tab")
    wait(29)
    assert fresh(match).status == "open"
    wait(2)
    assert fresh(match).called_off == {"cause": "empty", "seats": []}


@pytest.mark.parametrize(("seat", "cause"), [(0, "closed"), (1, "left")])
def test_resigning_before_the_deal_says_who_did(users, without_its_host, seat, cause):
    leaving.resign(match_id=without_its_host.id, user_id=users[seat].pk)
    assert fresh(without_its_host).called_off == {"cause": cause, "seats": [seat]}


def test_the_page_has_words_for_every_cause():
    worded = re.findall(r'data-cause="(\w+)"', render_to_string("table/causes.html"))
    assert {*worded, "walkover"} == set(Match.Cause.values)


@pytest.mark.django_db(transaction=True)
def test_a_full_table_from_before_the_upgrade_waits_and_keeps_its_cuts(users, without_its_host):
    let_time_pass(29 * 60)  # it had one minute
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate([("matches", "0005_fixtures")])
    MigrationExecutor(connection).migrate(latest)

    wait(10)
    get_ready(without_its_host, users[0])
    dealt = get_ready(without_its_host, users[1], "second")
    assert (dealt.status, dealt.shuffle.cuts) == ("playing", ("", "first"))
