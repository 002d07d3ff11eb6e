import pytest
from django.test import Client

from games.matches.leaving import resign
from games.matches.models import Match, MatchTarget
from games.matches.seating import open_table
from games.rules.catalog import GAMES
from tests.tables import start_match

pytestmark = pytest.mark.django_db


def listed(page, name):
    return [table.match for table in page.context[name]]


def test_only_public_tables_with_a_free_seat_are_listed(client, make_user):
    public = open_table(host=make_user("luis"), game="escoba")
    private = open_table(host=make_user(), game="escoba", private=True)
    full = start_match([make_user(), make_user()])
    page = client.get("/").text
    assert f"/matches/{public.id}/join/" in page
    assert "with luis" in page
    assert private.id not in page
    assert full.id not in page


def test_my_matches_are_listed_apart_until_i_resign(client, ana, make_user):
    waiting = open_table(host=ana, game="escoba")
    playing = start_match([ana, make_user()], private=True)
    resigned = start_match([ana, make_user(), make_user()])
    resign(match_id=resigned.id, user_id=ana.pk)
    page = client.get("/")
    assert listed(page, "in_progress") == [playing, waiting]
    assert waiting not in listed(page, "open_tables")


def test_my_rating_shows_after_a_ranked_match(client, ana, make_user):
    luis = make_user()
    resign(match_id=start_match([ana, luis], ranked=True).id, user_id=luis.pk)
    page = client.get("/").text
    assert "Escoba for two" in page
    assert ">1551<" in page


@pytest.mark.parametrize("tables", [1, 6])
def test_the_number_of_queries_is_fixed(client, ana, make_user, django_assert_num_queries, tables):
    for _ in range(tables):
        open_table(host=make_user(), game="mentiroso", options={"seats": 3}, bots=["casual"])
        start_match([ana, make_user()])
    with django_assert_num_queries(8):
        client.get("/")


@pytest.mark.parametrize("game", GAMES)
def test_one_tap_fills_a_table_with_bots(client, ana, game):
    response = client.post(f"/play/{game}/bots/")
    match = ana.seats.get().match
    assert response.url == match.get_absolute_url()
    assert (match.game, match.status, match.ranked) == (game, Match.Status.STARTING, False)


def test_playing_bots_needs_a_login_a_post_and_a_real_game(client, ana):
    before = Match.objects.count()
    assert Client().post("/play/escoba/bots/").url == "/accounts/login/"
    assert client.get("/play/escoba/bots/").status_code == 405
    assert client.post("/play/mus/bots/").status_code == 404
    assert Match.objects.count() == before


def test_the_lobby_follows_what_staff_offer(client, ana):
    MatchTarget.objects.filter(game="escoba").delete()
    MatchTarget.objects.filter(game="mentiroso").update(ranked=False)
    page = client.post("/play/escoba/bots/", follow=True).text
    assert "not on offer" in page
    assert "/play/mentiroso/bots/" in page
    assert "/play/escoba/" not in page
    assert "/ranked/" not in page


def test_the_language_follows_the_browser_and_can_be_switched(client):
    spanish = {"accept-language": "es-ES"}
    assert "¿A qué jugamos?" in client.get("/", headers=spanish).text
    page = client.post("/language/", {"language": "en", "next": "/"}, headers=spanish, follow=True)
    assert "What shall we play?" in page.text
