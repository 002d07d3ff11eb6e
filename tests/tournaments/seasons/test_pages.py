import re
from html import unescape

import pytest

from accounts.personal_data import delete_account
from common.refusals import Refusal
from tests.tournaments.building import fresh, make_tournament
from tests.tournaments.seasons.building import PAIRS, add_event, make_season, standings
from tournaments.desk.undo import undoing
from tournaments.entry import publishing
from tournaments.models import Season
from tournaments.seasons import acts

pytestmark = pytest.mark.django_db

SEASONS = "/tournaments/seasons/"
TERMS = {"name": "Invierno", "points": "3 2 1", "points_for_the_rest": 0, "private": "False"}


@pytest.fixture
def season(client):
    made = make_season(["José Pérez", "Ana Ruiz"])
    client.force_login(made.organiser)
    return made


def values(page, name):
    return [unescape(value) for value in re.findall(f'name="{name}" value="([^"]*)"', page.text)]


def test_an_address_that_was_public_never_shows_private_events(client, season):
    add_event(season, ["Oculta", "Ana Ruiz"], private=True)
    answer = client.post(season.get_absolute_url() + "desk/", TERMS | {"private": "True"})
    assert "already public" in answer.text
    client.logout()
    assert "Oculta" not in client.get(season.get_absolute_url()).text


@pytest.mark.parametrize("typed", ["10, 8, 6", "10-8-6", " 10 8 y 6.", "10;8;6", "10,8,6,"])
def test_points_are_read_as_people_type_them(client, season, typed):
    client.post(season.get_absolute_url() + "desk/", TERMS | {"points": typed})
    assert Season.objects.get().points == [10, 8, 6]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"points": "10 7.5"}, "whole numbers"),
        ({"points": "-5"}, "whole numbers"),
        ({"points": "1001"}, "up to 1000"),
        ({"points": "1 2 3"}, "must go down"),
        ({"points_for_the_rest": 2}, "must go down"),
    ],
)
def test_bad_points_are_refused_with_their_cause(client, season, sent, cause):
    assert cause in client.post(season.get_absolute_url() + "desk/", TERMS | sent).text
    assert Season.objects.get().points == season.points


def test_a_season_from_its_creation_to_its_champion(client, make_user):
    client.force_login(user := make_user())
    for _ in range(2):
        desk = client.post(SEASONS + "new/", TERMS).url
    played = make_tournament("round-robin", ["Ganadora", "Eva"], organiser=user, rounds_played=1)
    playing = make_tournament(organiser=user, started=True)
    coming = make_tournament(organiser=user)
    for event in (played, playing, coming):
        client.post(desk + "add/", {"event": event.pk})
    assert standings(Season.objects.get()) == [(1, "Ganadora", 3), (2, "Eva", 2)]

    assert "still being played" in client.post(desk + "finish/", follow=True).text
    assert "Ganadora" not in client.get(SEASONS + "champions/").text
    client.post(desk + "remove/", {"event": playing.pk})
    client.post(desk + "finish/")
    assert "Ganadora" in client.get(SEASONS + "champions/").text
    assert fresh(coming).season is None
    assert "until it ends" in client.post(desk + "add/", {"event": coming.pk}, follow=True).text
    client.post(desk + "reopen/")
    assert "Ganadora" not in client.get(SEASONS + "champions/").text


def test_an_organiser_has_a_limit_of_seasons(make_user):
    user = make_user()
    for number in range(acts.MAX_UNFINISHED):
        acts.create(by=user, terms={"name": str(number)})
    with pytest.raises(Refusal, match="10 seasons"):
        acts.create(by=user, terms={"name": "Otra"})


def test_no_undo_puts_an_event_back_in_a_deleted_season():
    season = make_season()
    event = add_event(season, [])
    publishing.edit(tournament_id=event.pk, by=season.organiser, terms={"season_id": None})
    acts.delete(season_id=season.pk, by=season.organiser)
    with pytest.raises(Refusal):
        undoing.undo(tournament_id=event.pk, entry_id=event.log.first().pk, by=season.organiser)


def test_a_deleted_organisers_table_stays_and_their_empty_season_goes():
    played = make_season(["Ana", "Eva"])
    make_season(organiser=played.organiser)
    delete_account(played.organiser)
    assert standings(Season.objects.get()) == [(1, "Ana", 10), (2, "Eva", 8)]


def test_an_import_asks_about_near_misses_and_takes_the_seasons_spelling(client, season):
    event = add_event(season, [], options=PAIRS)
    text = "Jose Peres y Eva\nANA RUIZ / Ana Ruiz Gil\nPaz / Sol"
    url = client.post(event.get_absolute_url() + "import/", {"text": text}).url
    page = client.get(url)
    # "Ana Ruiz" is on the list herself, so the longer name is someone else's.
    [choice] = values(page, "respell")
    assert not values(page, "confirm")
    token = {"token": values(page, "token")[0]}
    page = client.post(url, token | {"respell": choice}, follow=True)
    client.post(url, token | {"confirm": values(page, "confirm")[0]})
    assert list(map(str, event.entrants.all())) == [
        "José Pérez / Eva",
        "ANA RUIZ / Ana Ruiz Gil",
        "Paz / Sol",
    ]


def test_names_typed_at_the_desk_are_asked_about_one_by_one(client, season):
    event = add_event(season, [], options=PAIRS)
    url, typed = event.get_absolute_url() + "entrants/", {"player_1": "J. Pérez", "player_2": "Ana Ruz"}
    page = client.post(url, typed)
    assert values(page, "player_1") == ["J. Pérez", "José Pérez"]
    typed["player_1"] = values(page, "player_1")
    page = client.post(url, typed | {"answered": values(page, "answered")})
    assert values(page, "player_2") == ["Ana Ruz", "Ana Ruiz"]
    client.post(url, typed | {"answered": values(page, "answered")})
    assert str(event.entrants.get()) == "José Pérez / Ana Ruz"
