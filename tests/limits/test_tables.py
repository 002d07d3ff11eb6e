"""Every way to a seat counts toward a user's tables, and heeds the wait after leaving a ranked match."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from common.refusals import Refusal
from games.matches.models import Clock
from games.matches.play.leaving import resign
from games.matches.setup import seating
from games.matches.setup.rematch import rematch
from games.matches.setup.scheduled import create_scheduled
from games.web.matchmaking import invitations, queueing
from games.web.matchmaking.models import Lapse
from tests.tables import start_match


@pytest.fixture
def ana(db, make_user):
    return make_user("ana")


@pytest.fixture(params=["open", "join", "rematch", "join a rematch", "challenge", "accept", "queue"])
def sit(request, ana, make_user):
    """One way for Ana to come to a ranked table, with all that leads up to it done."""
    luis = make_user("luis")
    played = start_match([ana, luis], ranked=True)
    resign(match_id=played.id, user_id=luis.pk)
    Lapse.objects.all().delete()
    terms = {"game": "escoba", "ranked": True}
    match request.param:
        case "open":
            return lambda: seating.open_table(host=ana, **terms)
        case "join":
            table = seating.open_table(host=luis, **terms)
            return lambda: seating.join(match_id=table.id, user=ana)
        case "challenge":
            return lambda: invitations.challenge(sender=ana, name="luis", **terms)
        case "accept":
            invitation = invitations.challenge(sender=luis, name="ana", **terms)
            return lambda: invitations.accept(invitation_id=invitation.pk, user=ana)
        case "queue":
            return lambda: queueing.join(user=ana, ladder="escoba-2")
        case "join a rematch":
            rematch(match_id=played.id, user=luis)
    return lambda: rematch(match_id=played.id, user=ana)


def test_no_way_leads_to_one_table_too_many(sit, ana, settings):
    settings.TABLES_PER_USER = 2
    tables = [seating.open_table(host=ana, game="escoba"), start_match([ana], bots=["random"])]
    with pytest.raises(Refusal, match="the limit is 2 at once"):
        sit()
    resign(match_id=tables[0].id, user_id=ana.pk)
    sit()


def test_no_way_leads_round_a_leavers_wait(sit, ana, make_user):
    resign(match_id=start_match([ana, make_user()], ranked=True).id, user_id=ana.pk)
    with pytest.raises(Refusal, match="You can play ranked again in 1 minute"):
        sit()
    seating.open_table(host=ana, game="escoba")
    Lapse.objects.update(wait_until=timezone.now())
    sit()


def test_nor_does_a_table_that_was_opened_beforehand(ana, make_user):
    spare = seating.open_table(host=ana, game="escoba", ranked=True)
    resign(match_id=start_match([ana, make_user()], ranked=True).id, user_id=ana.pk)
    with pytest.raises(Refusal, match="ana can't start a match right now"):
        seating.join(match_id=spare.id, user=make_user())


def test_a_fixture_is_neither_refused_nor_counted_and_a_seat_can_be_taken_again(ana, settings):
    settings.TABLES_PER_USER = 1
    terms = {"game": "escoba", "options": {}, "clock": Clock(30, 60), "grace_seconds": 60}
    create_scheduled(parties={1: [ana], 2: ["random"]}, **terms)
    table = seating.open_table(host=ana, game="escoba")
    assert create_scheduled(parties={1: [ana], 2: ["random"]}, **terms).seat_of(ana.pk)
    assert seating.join(match_id=table.id, user=ana).number == 0


def test_the_pages_and_the_api_say_so(client, ana, settings):
    settings.TABLES_PER_USER = 1
    client.force_login(ana)
    client.post("/play/mentiroso/bots/")
    page = client.post("/play/escoba/bots/", follow=True, headers={"Accept-Language": "es"})
    assert "el límite es de 1 a la vez" in page.text
    refused = client.post("/api/v1/matches", {"game": "escoba", "clock": "none"}, "application/json")
    assert (refused.status_code, refused.json()["code"]) == (429, "too_many_tables")


def test_requests_at_the_same_moment_get_no_extra_table(site, make_user, settings):
    settings.TABLES_PER_USER = 2
    ana = make_user()
    theirs = [seating.open_table(host=make_user(), game="escoba") for _ in range(3)]

    def sit(table):
        try:
            return (
                seating.join(match_id=table.id, user=ana)
                if table
                else seating.open_table(host=ana, game="escoba")
            )
        except Refusal:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as tabs:
        assert sum(map(bool, tabs.map(sit, [*theirs, None, None, None]))) == ana.seats.count() == 2
