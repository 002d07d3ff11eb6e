import pytest
from django.urls import reverse
from django.utils import translation

from common.previews.drawing import png_of
from tests.previews import png_at, tags_of, telling_nothing
from tests.tournaments.building import fresh, make_tournament, play_round
from tests.tournaments.desk.pages import at, logged_in
from tournaments.models import Season
from tournaments.reading.latest import board_of
from tournaments.roster.table import table_of
from tournaments.sharing.previews import event_picture, season_picture

pytestmark = pytest.mark.django_db

NAMES = ["Ana", "Begoña", "Iñaki", "Luis"]


def picture_of(tournament):
    return event_picture(board_of(fresh(tournament), at_once=True))


def test_an_event_to_come_says_when_and_where_in_its_own_zone(client):
    terms = {"starts_at": "2099-01-09T20:30Z", "time_zone": "Atlantic/Canary", "venue": 'Bar "Sol" <b>'}
    tournament = make_tournament(**terms)
    client.cookies["time_zone"] = "Asia/Tokyo"
    tags = tags_of(tournament.get_absolute_url(), client, **{"Accept-Language": "es"})
    assert tags["title"] == "Copa del bar"
    assert tags["description"] == 'Escoba · Presencial · Viernes 9 de enero de 2099, 20:30 · Bar "Sol" <b>'
    with translation.override("es"):
        picture = picture_of(tournament)
    assert picture.notes == ("Viernes 9 de enero de 2099, 20:30", 'Bar "Sol" <b>')
    assert png_at(tags["image"]) == png_of(picture)


def test_the_picture_and_its_address_follow_the_results():
    tournament = make_tournament("round-robin", NAMES, started=True)
    before = tags_of(tournament.get_absolute_url())["image"]
    assert picture_of(tournament).rows == ()
    play_round(tournament)
    assert picture_of(tournament).notes == ("Under way · Round 2",)
    assert tags_of(at(tournament, "standings"))["image"] != before
    while play_round(tournament):
        pass
    assert picture_of(tournament).rows == ((1, "Ana", "3"), (2, "Begoña", "2"), (3, "Iñaki", "1"))


def test_a_knockout_has_no_leader_until_its_podium():
    tournament = make_tournament("knockout", NAMES, rounds_played=1)
    assert picture_of(tournament).rows == ()
    play_round(tournament)
    assert picture_of(tournament).rows[:2] == ((1, "Ana", ""), (2, "Begoña", ""))


@pytest.mark.parametrize("terms", [{"private": True}, {"status": "draft"}])
def test_a_private_event_or_a_draft_tells_nothing_even_through_its_organiser(terms):
    tournament = make_tournament(**terms)
    client = logged_in(tournament.organiser)
    paths = [at(tournament, view) for view in ("page", "entrants", "screen", "poster", "desk")]
    for path in [*paths, at(tournament, "invitation", tournament.invitation)]:
        assert tags_of(path, client) == telling_nothing(tournament.get_absolute_url())
    assert client.get(at(tournament, "preview")).status_code == 404


def test_a_season_shows_its_leaders_without_its_private_events(make_user):
    season = Season.objects.create(name="Otoño", organiser=make_user())
    make_tournament("round-robin", NAMES, rounds_played=3, season=season)
    make_tournament("round-robin", ["Oculta", "Ana"], rounds_played=1, season=season, private=True)
    picture = season_picture(table_of(season))
    assert picture.rows == ((1, "Ana", "10"), (2, "Begoña", "8"), (3, "Iñaki", "6"))
    assert picture.notes == ("After 1 tournament",)
    assert png_at(tags_of(season.get_absolute_url())["image"]) == png_of(picture)


def test_a_private_season_tells_nothing(make_user):
    season = Season.objects.create(name="Otoño", organiser=make_user(), private=True)
    client = logged_in(season.organiser)
    assert tags_of(season.get_absolute_url(), client) == telling_nothing(season.get_absolute_url())
    assert client.get(reverse("tournaments:season_preview", args=[season.pk])).status_code == 404
