import re

import pytest

from accounts.models import Block, User
from accounts.presence import listed_here
from games.matches.models import Match, MatchTarget
from games.matches.play.leaving import resign
from games.matches.setup.seating import open_table
from games.rules.catalog import GAMES
from games.web.lobby.club import latest_news
from tests.tables import play_turn, start_match

pytestmark = pytest.mark.django_db


def listed(page, name):
    heading = {"mine": "in-progress", "open": "open-tables", "to_watch": "to-watch"}[name]
    section = page.text.partition(f'id="{heading}"')[2].partition("</section>")[0]
    return [Match.objects.get(pk=pk) for pk in re.findall(r'id="go-([^"]+)"', section)]


def test_only_public_tables_with_a_free_seat_are_listed(client, make_user):
    public = open_table(host=make_user("luis"), game="escoba")
    private = open_table(host=make_user(), game="escoba", private=True)
    full = start_match([make_user(), make_user()])
    page = client.get("/").text
    assert f"/matches/{public.id}/join/" in page
    assert "with luis" in page
    assert private.id not in page
    assert f"/matches/{full.id}/join/" not in page


def test_public_matches_can_be_watched_and_the_ranked_come_first(client, make_user):
    ranked = start_match([make_user(), make_user()], ranked=True)
    casual = start_match([make_user()], bots=["casual"])
    start_match([make_user(), make_user()], private=True)
    resign(match_id=start_match([quitter := make_user(), make_user()]).id, user_id=quitter.pk)
    assert listed(client.get("/"), "to_watch") == [ranked, casual]


@pytest.mark.parametrize("path", ["/", "/lobby/news/"])
def test_a_block_hides_a_persons_tables_whoever_made_it(client, ana, make_user, path):
    blocked, blocker, stranger = make_user(), make_user(), make_user()
    Block.objects.create(blocker=ana, blocked=blocked)
    Block.objects.create(blocker=blocker, blocked=ana)
    for other in (blocked, blocker):
        open_table(host=other, game="escoba")
        start_match([stranger, other])
    waiting = open_table(host=stranger, game="escoba")
    page = client.get(path)
    assert (listed(page, "open"), listed(page, "to_watch")) == ([waiting], [])


def test_there_is_news_only_when_what_the_lobby_shows_has_changed(client, make_user):
    playing = start_match([make_user(), make_user()])
    seen = {"seen": "".join(re.findall(r'data-digest="(\w+)" data-feed="\w*tables', client.get("/").text))}
    play_turn(playing)
    open_table(host=make_user(), game="escoba", private=True)
    assert client.get("/lobby/news/", seen).status_code == 204
    waiting = open_table(host=make_user(), game="escoba")
    assert f"/matches/{waiting.id}/join/" in client.get("/lobby/news/", seen).text


def test_a_visitor_is_asked_to_register_for_a_ranked_seat(client, make_user):
    ranked = open_table(host=make_user(), game="escoba", ranked=True)
    page = client.get("/").text
    assert f"/accounts/signup/?next=/matches/{ranked.id}/" in page
    assert "/join/" not in page


def test_my_matches_are_listed_apart_until_i_resign(client, ana, make_user):
    waiting = open_table(host=ana, game="escoba")
    playing = start_match([ana, make_user()], private=True)
    resigned = start_match([ana, make_user(), make_user()])
    resign(match_id=resigned.id, user_id=ana.pk)
    page = client.get("/")
    assert listed(page, "mine") == [playing, waiting]
    assert listed(page, "open") == listed(page, "to_watch") == []


def test_my_rating_shows_after_a_ranked_match(client, ana, make_user):
    luis = make_user()
    resign(match_id=start_match([ana, luis], ranked=True).id, user_id=luis.pk)
    page = client.get("/").text
    assert "Escoba for two" in page
    assert ">1530?<" in page


@pytest.mark.parametrize("tables", [1, 6])
def test_the_number_of_queries_is_fixed(
    client, ana, make_user, django_assert_num_queries, monkeypatch, tables
):
    monkeypatch.setattr("games.web.lobby.tables.SECONDS_REMEMBERED", 10**9)
    for memo in (latest_news, listed_here):
        monkeypatch.setattr(memo, "_seconds", 10**9)
    for _ in range(tables):
        open_table(host=make_user(), game="mentiroso", options={"seats": 3}, bots=["casual"])
        start_match([ana, make_user()])
        start_match([make_user(), make_user()])
    with django_assert_num_queries(24):
        client.get("/")
    with django_assert_num_queries(13):  # the tables and the club's news are remembered
        client.get("/")


@pytest.mark.parametrize("game", GAMES)
def test_one_tap_fills_a_table_with_bots(client, game):
    response = client.post(f"/play/{game}/bots/")
    match = User.objects.get(is_guest=True).seats.get().match
    assert listed(client.get("/"), "mine") == [match]
    assert response.url == match.get_absolute_url()
    assert (match.game, match.status, match.ranked) == (game, Match.Status.STARTING, False)


def test_a_network_with_too_many_guests_is_told_so(client, settings):
    settings.PEOPLE_PER_ADDRESS = 1
    for _ in range(3):
        client.post("/play/escoba/bots/")
        client.logout()
    assert "Too many guests" in client.post("/play/escoba/bots/", follow=True).text
    assert Match.objects.count() == 3


def test_playing_bots_needs_a_post_and_a_real_game(client):
    before = Match.objects.count(), User.objects.count()
    assert client.get("/play/escoba/bots/").status_code == 405
    assert client.post("/play/mus/bots/").status_code == 404
    assert (Match.objects.count(), User.objects.count()) == before


def test_the_lobby_follows_what_staff_offer(client, ana):
    MatchTarget.objects.filter(game="escoba").delete()
    MatchTarget.objects.filter(game="mentiroso").update(ranked=False, ranked_slow=False)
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
