import re

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import User
from common.qr import qr_svg
from games.matches.play import leaving
from games.matches.setup import seating
from games.matches.setup.rematch import rematch
from games.rules.catalog import GAMES
from tests.tables import fresh, play_turn, start_match

pytestmark = pytest.mark.django_db

ACTIONS = ["join", "rematch", "decline", "bots", "swap", "hint"]
FIELDS = {"level": "casual", "first": 0, "second": 1}


@pytest.fixture
def match(make_user):
    return seating.open_table(host=make_user(), game="escoba")


def url(action, match):
    return reverse(f"table:{action}", args=[match.pk])


def finished_match(make_user):
    users = [make_user(), make_user()]
    match = start_match(users)
    leaving.resign(match_id=match.pk, user_id=users[0].pk)
    return match, users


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
    for action in ACTIONS:
        assert client.post(reverse(f"table:{action}", args=["nothing"])).status_code == 404


def test_a_visitor_takes_a_seat_as_a_guest(client, match):
    assert url("join", match) in client.get(match.get_absolute_url()).text
    assert not User.objects.filter(is_guest=True).exists()

    assert client.post(url("join", match)).url == match.get_absolute_url()

    guest = match.seats.get(number=1).user
    assert guest.is_guest
    assert client.session["_auth_user_id"] == str(guest.pk)


@pytest.mark.parametrize("kind", ["ranked", "rematch"])
def test_a_visitor_is_sent_to_log_in_where_no_new_guest_could_sit(client, make_user, kind):
    if kind == "ranked":
        match = seating.open_table(host=make_user(), game="escoba", ranked=True)
    else:
        ended, [ana, _] = finished_match(make_user)
        match = rematch(match_id=ended.pk, user=ana)
    login = f"{reverse('account_login')}?next={match.get_absolute_url()}"

    assert f'href="{login}">Log in to take a seat' in client.get(match.get_absolute_url()).text
    assert client.post(url("join", match)).url == login
    assert not User.objects.filter(is_guest=True).exists()


def test_a_guest_is_asked_to_register_for_a_ranked_table(client, make_user):
    match = seating.open_table(host=make_user(), game="escoba", ranked=True)
    client.force_login(make_user(is_guest=True))

    assert "Create an account to play ranked" in client.post(url("join", match), follow=True).text
    assert match.seats.count() == 1


def test_joining_twice_takes_one_seat(client, make_user, match):
    user = make_user()
    client.force_login(user)

    for _ in range(2):
        assert client.post(url("join", match)).url == match.get_absolute_url()
    assert match.seats.filter(user=user).count() == 1


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_takes_a_post_from_the_site_itself(match, action):
    client = Client(enforce_csrf_checks=True)
    client.force_login(match.host)

    assert client.get(url(action, match)).status_code == 405
    assert client.post(url(action, match), FIELDS).status_code == 403
    assert fresh(match).revision == match.revision


def test_a_latecomer_is_told_that_the_table_is_full(client, make_user, match):
    seating.join(match_id=match.pk, user=make_user())

    assert "This table is full." in client.post(url("join", match), follow=True).text
    assert not User.objects.filter(is_guest=True).exists()
    client.force_login(make_user())
    assert "This table is full." in client.post(url("join", match), follow=True).text


@pytest.mark.parametrize("action", ["bots", "swap"])
def test_only_the_host_arranges_the_table(client, make_user, action):
    host, seated = make_user(), make_user()
    match = seating.open_table(host=host, game="escoba", options={"seats": 4})
    seating.join(match_id=match.pk, user=seated)
    before = fresh(match).revision

    assert client.post(url(action, match), FIELDS).status_code == 403
    for user in (seated, make_user()):
        client.force_login(user)
        assert client.post(url(action, match), FIELDS).status_code == 403
    assert fresh(match).revision == before

    client.force_login(host)
    assert client.post(url(action, match), FIELDS).status_code == 200
    assert fresh(match).revision == before + 1


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("bots", {}, "A bot must be"),
        ("bots", {"level": "genius"}, "A bot must be"),
        ("swap", {"first": 0}, "two seats"),
        ("swap", {"first": "one", "second": 1}, "two seats"),
        ("swap", {"first": -1, "second": 1}, "no such seat"),
    ],
)
def test_a_bad_arrangement_names_its_cause(client, match, action, fields, cause):
    client.force_login(match.host)

    response = client.post(url(action, match), fields)

    assert response.status_code == 400
    assert cause in response.json()["message"]


def test_a_hint_goes_only_to_the_player_whose_turn_it_is(client, make_user):
    ana = make_user()
    match = start_match([ana], bots=["random"])
    if match.seat_to_move.bot:
        match = play_turn(match)

    assert client.post(url("hint", match)).status_code == 403
    client.force_login(make_user())
    assert client.post(url("hint", match)).json()["code"] == "not_your_turn"
    client.force_login(ana)
    advice = client.post(url("hint", match)).json()
    assert advice["version"] == fresh(match).version == match.version
    assert advice["move"]["card"] in match.position.view(0)["hand"]


def test_hints_are_rate_limited(client, make_user):
    match = start_match([make_user()], bots=["random"])
    client.force_login(make_user())
    answers = [client.post(url("hint", match)) for _ in range(21)]
    assert [answer.status_code for answer in answers] == [409] * 20 + [429]
    assert "20 a minute" in answers[-1].json()["message"]


def test_there_are_no_hints_against_a_person(client, make_user):
    match = start_match([make_user(), make_user()])
    client.force_login(match.seat_to_move.user)

    assert client.post(url("hint", match)).status_code == 403


def test_only_its_players_ask_for_a_rematch(client, make_user):
    match, players = finished_match(make_user)

    assert client.post(url("rematch", match)).url.startswith(reverse("account_login"))
    client.force_login(make_user())
    assert "Only its players" in client.post(url("rematch", match), follow=True).text
    assert fresh(match).rematch is None

    for user in players:
        client.force_login(user)
        assert client.post(url("rematch", match)).url == fresh(match).rematch.get_absolute_url()


def test_the_link_to_share_is_the_public_address(client, match, settings):
    settings.PUBLIC_URL = "https://club.example"
    link = f"https://club.example/matches/{match.pk}/"

    page = client.get(match.get_absolute_url()).text

    assert f'value="{link}"' in page
    assert qr_svg(link, label="QR code of the link") in page


def test_the_page_and_its_script_speak_spanish(client, match):
    spanish = {"accept-language": "es"}

    assert "Copiar el enlace" in client.get(match.get_absolute_url(), headers=spanish).text
    assert "Te toca" in client.get(reverse("javascript-catalog"), headers=spanish).text


def test_the_waiting_room_offers_every_level_with_casual_chosen(client, match):
    client.force_login(match.host)
    page = client.get(match.get_absolute_url(), headers={"Accept-Language": "es"}).text
    levels = re.search(r'<select name="level".*?</select>', page, re.DOTALL)[0]
    assert re.findall(r">(Bot .*?)<", levels) == [
        "Bot al azar",
        "Bot aficionado",
        "Bot fuerte",
        "Bot experto",
    ]
    assert '<option value="casual" selected>' in levels
