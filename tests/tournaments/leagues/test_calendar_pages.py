"""A league's dates, wherever they are shown: its pages, an entrant's calendar feed and the lobby."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from games.web.lobby.club import latest_news
from tests.feeds import pushed
from tests.tournaments.building import league, make_tournament
from tests.tournaments.leagues.sides import Side, both_sides, first_table, words
from tournaments.engine import control
from tournaments.engine.league.calendar import postpone
from tournaments.models import Table

pytestmark = pytest.mark.django_db

MADRID = "Europe/Madrid"
START = datetime(timezone.now().year + 1, 2, 3, 20, tzinfo=ZoneInfo(MADRID))


def test_the_calendar_gives_each_matchday_and_postponement_in_the_readers_zone(client):
    made = league(5, starts_at=START, time_zone=MADRID)
    postpone(first_table(made).pk, made.organiser, START + timedelta(days=20))
    for zone, hour in ((MADRID, "20:00"), ("Atlantic/Canary", "19:00")):
        client.cookies["time_zone"] = zone
        for page in ("page", "rounds"):
            shown = words(client.get(reverse(f"tournaments:{page}", args=[made.pk])))
            assert f"Matchday 1 {START:%a} 3 Feb, {hour} Play by {START:%a} 10 Feb, {hour}" in shown
            assert f"Postponed: play by {START + timedelta(days=20):%a} 23 Feb, {hour}" in shown
            assert "No match this time: Player" in shown
    assert f"Matchday 3 · {START:%a} 17 Feb" in shown


def test_a_feed_follows_an_entrants_dates_and_holds_no_key(client):
    made = league(legs=2, starts_at=START, time_zone=MADRID, venue="Bar Sol")
    home, away = both_sides(table := first_table(made))
    address = reverse("tournaments:entrant_calendar", args=[made.pk, home.entrant.pk])
    assert f"{address}?language=en" in home.client.get(home.home).text

    def events():
        file = client.get(address).content
        assert home.link.key.encode() not in file.replace(b"\r\n ", b"")
        return Calendar.from_ical(file).events

    drawn = events()
    assert [each.start for each in drawn] == [START + timedelta(weeks=week) for week in range(6)]
    assert (drawn[0]["summary"], drawn[0]["location"]) == (
        f"{home.entrant} \N{EN DASH} {away.entrant}",
        "Bar Sol",
    )
    postpone(table.pk, made.organiser, until := START + timedelta(days=20))
    assert (events()[0].start, events()[0]["uid"]) == (until.date(), drawn[0]["uid"])
    home.sends("time/", at=(agreed := START + timedelta(days=9, hours=1)).isoformat())
    away.taps("accept_time")
    assert (events()[0].start, events()[0]["status"]) == (agreed, "CONFIRMED")
    assert "Jornada 1" in client.get(address + "?language=es").text
    control.withdraw(entrant_id=away.entrant.pk, by=made.organiser)
    assert len(events()) == 4
    control.cancel(tournament_id=made.pk, by=made.organiser)
    assert events() == []
    assert client.get(address.replace(made.pk, league().pk)).status_code == 404


def test_the_lobby_shows_entrants_their_own_next_match_unless_a_tournament_comes_first(make_user):
    ana, stranger = make_user("ana"), make_user()
    made = league([ana, "Luis"], legs=2, private=True, name="Liga secreta", rhythm_days=5)
    first, second = Table.objects.order_by("round__number")

    def lobby(user):
        latest_news.forget()
        return pushed(user, "club")

    assert "Against Luis" in lobby(ana)
    assert reverse("tournaments:fixture", args=[made.pk, first.pk]) in lobby(ana)
    assert "secreta" not in lobby(stranger) + lobby(None)
    Side(first, 0).sends("result/", verdict="first")
    assert reverse("tournaments:fixture", args=[made.pk, second.pk]) in lobby(ana)
    Table.objects.filter(pk=second.pk).update(postponed_to=timezone.now())
    assert "Against Luis" not in lobby(ana)
    postpone(second.pk, made.organiser, timezone.now() + timedelta(days=1))
    make_tournament(name="Copa de hoy", starts_at=timezone.now() + timedelta(hours=2))
    assert "Copa de hoy" in lobby(ana)


@pytest.mark.parametrize("name", ["Copa; ida, vuelta", "Liga\nX-OTHER:1", "Liga\rX-OTHER:1"])
def test_a_leagues_name_stays_text_in_the_feed(client, name):
    made = league(2, name=name)
    address = reverse("tournaments:entrant_calendar", args=[made.pk, made.entrants.first().pk])
    [line] = (each for each in client.get(address).text.split("\r\n") if each.startswith("X-WR-CALNAME"))
    assert line in (r"X-WR-CALNAME:Copa\; ida\, vuelta", r"X-WR-CALNAME:Liga\nX-OTHER:1")
