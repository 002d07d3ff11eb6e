from datetime import UTC, datetime

import pytest
from django.test import Client
from django.urls import reverse

from tests.tournaments.building import league, make_tournament, open_tables
from tests.tournaments.desk.pages import at, logged_in
from tournaments.engine import results
from tournaments.models import Season, Table

pytestmark = pytest.mark.django_db

NAMES = ["Ana", "Begoña", "Iñaki", "Luis"]


def shared(tournament, view, *args, **headers):
    answer = logged_in(tournament.organiser).get(at(tournament, view, *args), headers=headers)
    assert answer["Content-Type"] == "text/plain; charset=utf-8"
    return answer.text.splitlines()


def test_a_matchday_in_spanish():
    winter = league(
        [*NAMES, "Zoe"], starts_at=datetime(2099, 1, 9, 19, tzinfo=UTC), time_zone="Europe/Madrid"
    )
    first, second, *_ = open_tables(winter)
    Table.objects.filter(pk=second.pk).update(postponed_to=datetime(2099, 1, 20, 21, tzinfo=UTC))
    results.enter(table_id=first.pk, by=winter.organiser, outcome=results.Outcome([2, 1], [15, 21]))
    a, b, c, d = (place.entrant for table in (first, second) for place in table.places.all())
    [resting] = {*NAMES, "Zoe"} - set(map(str, (a, b, c, d)))
    assert shared(winter, "round_text", 1, **{"Accept-Language": "es"}) == [
        "*Liga de invierno*",
        "Jornada 1",
        "📅 viernes 9 de enero de 2099",
        "⏳ Plazo: viernes 16 de enero de 2099, 20:00",
        "",
        f"• {a} 15\N{EN DASH}21 *{b}*",
        f"• {c} 🆚 {d}",
        "   _Plazo: martes 20 de enero de 2099, 22:00_",
        f"💤 Descansa: {resting}",
        "",
        f"http://testserver/tournaments/{winter.pk}/rounds/1/",
    ]


def test_a_walkover_and_a_win_with_no_score():
    cup = make_tournament("knockout", NAMES, started=True)
    first, second = open_tables(cup)
    absent = (first.places.last().entrant_id,)
    results.enter(table_id=first.pk, by=cup.organiser, outcome=results.Outcome([1, 2], absent=absent))
    results.enter(table_id=second.pk, by=cup.organiser, outcome=results.Outcome([1, 2]))
    assert shared(cup, "round_text", 1)[1:5] == [
        "Semi-finals",
        "",
        "Table 1: *Ana* ✓ 🆚 Luis (did not come)",
        "Table 2: *Begoña* ✓ 🆚 Iñaki",
    ]


def test_a_large_table_goes_by_places():
    cup = make_tournament("swiss", NAMES, options={"seats": 4}, rounds_played=1)
    assert shared(cup, "round_text", 1)[3] == "Table 1: No. 1 *Ana*, No. 2 Begoña, No. 3 Iñaki, No. 4 Luis"


def test_medals_wait_for_the_end():
    under_way, ended = (make_tournament("round-robin", NAMES, rounds_played=count) for count in (2, 3))
    assert shared(under_way, "standings_text")[1:4] == ["Standings", "", "No. 1 Ana · *2 pts*"]
    assert shared(ended, "standings_text")[1:7] == [
        "Final standings",
        "",
        "🥇 Ana · *3 pts*",
        "🥈 Begoña · *2 pts*",
        "🥉 Iñaki · *1 pt*",
        "No. 4 Luis · *0 pts*",
    ]


def test_each_group_has_its_own_table():
    cup = make_tournament("groups-knockout", 8, rounds_played=1)
    lines = shared(cup, "standings_text")
    assert [lines[3], *lines[8:10]] == ["*Group A*", "", "*Group B*"]


def test_a_long_list_is_cut_and_says_so():
    lines = shared(make_tournament("swiss", 44, started=True), "standings_text")
    assert (len(lines), lines[-3]) == (46, "… and 4 more")


def test_names_cannot_format_the_message():
    cup = make_tournament("knockout", ["_ana_", "jose_luis"], started=True, name="5* ~Copa~")
    lines = shared(cup, "round_text", 1)
    assert lines[0] == "*5\uff0a \uff5eCopa\uff5e*"
    assert lines[3] == "Table 1: \uff3fana\uff3f 🆚 jose_luis"


def test_the_link_is_no_invitation_and_is_left_out_if_no_phone_could_open_it():
    cup = make_tournament(private=True, started=True)
    assert shared(cup, "standings_text")[-1] == f"http://testserver/tournaments/{cup.pk}/standings/"
    assert shared(cup, "standings_text", Host="127.0.0.1:8000")[-1].startswith("No. 4")


def test_what_is_not_drawn_has_no_text(client):
    assert client.get(at(make_tournament(), "standings_text")).status_code == 404
    cup = make_tournament(started=True)
    assert [client.get(at(cup, "round_text", number)).status_code for number in (0, 1, 2)] == [404, 200, 404]


def test_a_seasons_table(make_user):
    season = Season.objects.create(name="Otoño", organiser=make_user())
    make_tournament("round-robin", NAMES[:2], rounds_played=1, season=season)
    assert Client().get(reverse("tournaments:season_text", args=[season.pk])).text.splitlines() == [
        "*Otoño*",
        "Standings · After 1 tournament",
        "",
        "No. 1 Ana · *10 pts*",
        "No. 2 Begoña · *8 pts*",
        "",
        f"http://testserver{season.get_absolute_url()}",
    ]


def test_the_pages_offer_their_texts(client):
    season = Season.objects.create(name="Otoño", organiser=(winter := league()).organiser)
    cup = make_tournament("round-robin", rounds_played=3, season=season)
    offers = {season.get_absolute_url(): reverse("tournaments:season_text", args=[season.pk])}
    for event in (cup, winter):
        offers[at(event, "round", 2)] = at(event, "round_text", 2)
        offers[at(event, "standings")] = at(event, "standings_text")
    for path, text in offers.items():
        page = client.get(path).text
        assert f'href="{text}"' in page
        assert "tournaments/share.js" in page
