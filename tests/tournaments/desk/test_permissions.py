"""Every route of the desk, tried by everyone. A new route joins by itself."""

import pytest
from django.db import transaction
from django.test import Client

from tests.tournaments.building import fresh, make_tournament, open_tables
from tests.tournaments.desk.pages import at, logged_in
from tournaments.desk import urls
from tournaments.desk.tables import fingerprint

pytestmark = pytest.mark.django_db

ANSWERS = {"verdict": "first", "seen": fingerprint(None), "how": "disqualify", "name": "stranger"}


@pytest.fixture
def people(make_user):
    return {role: make_user(role) for role in ("entrant", "stranger", "co-organiser", "organiser")}


@pytest.fixture
def tournament(people):
    made = make_tournament(
        "swiss", [people["entrant"], "B", "C", "D"], started=True, organiser=people["organiser"]
    )
    made.co_organisers.add(people["co-organiser"])
    return made


def routes(tournament, *, things_of=None):
    owner = things_of or tournament
    things = {"table_id": open_tables(owner)[0].pk, "entrant_id": owner.entrants.first().pk, "number": 1}
    return {
        route.name: at(tournament, route.name, *(things[name] for name in route.pattern.converters))
        for route in urls.desk
    }


@pytest.mark.parametrize(("role", "status"), [("visitor", 302), ("entrant", 403), ("stranger", 403)])
def test_nobody_else_can_see_or_do_anything(tournament, people, role, status):
    client = logged_in(people[role]) if role in people else Client()
    for url in routes(tournament).values():
        for answer in (client.get(url), client.post(url, ANSWERS)):
            assert answer.status_code == status, url
            assert status == 403 or answer.url.startswith("/accounts/login/")
    assert fresh(tournament).revision == tournament.revision


@pytest.mark.parametrize("role", ["co-organiser", "organiser"])
def test_organisers_can_use_every_route_but_only_the_owner_chooses_them(tournament, people, role):
    client = logged_in(people[role])
    refused, changed = set(), set()
    for name, url in routes(tournament).items():
        with transaction.atomic():
            statuses = {client.get(url).status_code, client.post(url, ANSWERS, follow=True).status_code}
            assert 200 in statuses, url
            refused |= {name} if 403 in statuses else set()
            changed |= {name} if fresh(tournament).log.filter(actor=people[role]).exists() else set()
            transaction.set_rollback(True)
    owners = {"desk_organisers"}
    assert refused == (set() if role == "organiser" else owners)
    assert changed == {"desk_pause", "desk_cancel", "desk_remove"} | owners - refused


def test_one_tournaments_desk_does_not_reach_anothers_tables_or_entrants(tournament, people):
    other = make_tournament(started=True)
    client = logged_in(people["organiser"])
    found = routes(tournament, things_of=other)
    for name in ("desk_table", "desk_confirm", "desk_remove"):
        assert client.post(found[name], ANSWERS).status_code == 404
    assert fresh(other).revision == other.revision


def test_a_dismissed_co_organiser_is_shut_out(tournament, people):
    helper = logged_in(people["co-organiser"])
    assert helper.get(at(tournament, "desk")).status_code == 200
    logged_in(people["organiser"]).post(
        at(tournament, "desk_organisers"), {"dismiss": people["co-organiser"].pk}
    )
    assert helper.get(at(tournament, "desk")).status_code == 403
