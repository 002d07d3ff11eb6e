import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from common.qr import qr_svg
from games.matches.models import Match
from tests.club import set_site
from tests.tournaments.building import decide_round, make_tournament, raise_revision
from tournaments.engine import advance, control

pytestmark = pytest.mark.django_db


def screen(client, tournament, **headers):
    return client.get(reverse("tournaments:screen", args=[tournament.pk]), headers=headers).text


def words(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


def slides(client, tournament):
    found = re.findall(r'id="slide-([a-z-]+)"[^>]*>(.*?)</section>', screen(client, tournament), re.S)
    return {name: words(html) for name, html in found}


@pytest.mark.parametrize(
    ("system", "entrants", "played", "heading", "shown"),
    [
        ("swiss", 8, 0, "Round 1 of 3", ["tables"]),
        ("swiss", 8, 1, "Round 2 of 3", ["tables", "standings"]),
        ("knockout", 16, 0, "Round of 16", ["tables", "main"]),
        ("knockout", 8, 1, "Semi-finals", ["tables", "main"]),
        ("knockout", 8, 3, "Copa del bar", ["podium", "main", "standings"]),
        ("groups-knockout", 8, 1, "Group stage", ["tables", "groups"]),
        ("groups-knockout", 8, 4, "Final", ["tables", "main"]),
        ("double-knockout", 4, 3, "Grand final", ["tables", "winners", "losers"]),
    ],
)
def test_each_stage_has_its_name_and_its_slides(client, system, entrants, played, heading, shown):
    tournament = make_tournament(system, entrants, started=True, rounds_played=played)
    assert words(re.search("<h1>.*</h1>", screen(client, tournament), re.S)[0]) == heading
    assert list(slides(client, tournament)) == shown


def test_groups_have_headings_and_their_tables_name_them(client):
    shown = slides(
        client, make_tournament("groups-knockout", 4, format_options={"group_size": 2}, started=True)
    )
    assert re.fullmatch(
        r"Groups Group A .*Player 1 .*Player 4 0 Group B .*Player 2 .*Player 3 0", shown["groups"]
    )
    assert "Table 2 Group B" in shown["tables"]


def test_a_bracket_leaves_out_byes_but_nobody_who_has_one(client):
    shown = slides(client, make_tournament("knockout", 5, started=True))
    assert re.findall(r"Player (\d)", shown["main"]) == ["4", "5", "1", "2", "3"]


@pytest.mark.parametrize(
    ("leave", "mark"), [(control.withdraw, "Withdrew"), (control.disqualify, "Disqualified")]
)
def test_whoever_left_is_marked_and_has_no_hearts(client, leave, mark):
    tournament = make_tournament("lives", 4, rounds_played=1)
    leave(entrant_id=tournament.entrants.get(seed=1).pk, by=tournament.organiser)
    standings = slides(client, tournament)["standings"]
    assert f"Player 1 {mark} 1" in standings
    assert len(re.findall("[♥♡]+", standings)) == 3


def test_a_table_of_three_shows_places_and_not_scores(client):
    tournament = make_tournament("swiss", 3, game="mentiroso", options={"seats": 3}, started=True)
    decide_round(tournament)
    assert "Player 1 No. 1 Player 2 No. 2 Player 3 No. 3" in slides(client, tournament)["tables"]


def test_before_the_start_it_lists_the_entrants_with_a_code_that_phones_can_open_or_none(client, settings):
    tournament = make_tournament(entrants=["Mesa 10", "Mesa 2"])
    assert slides(client, tournament) == {"entrants": "2 entrants Mesa 2 Mesa 10"}
    assert 'class="qr"' not in screen(client, tournament, Host="127.0.0.1:8000")
    settings.LISTENING_URL = "http://192.0.2.7:8000"
    code = qr_svg(settings.LISTENING_URL + tournament.get_absolute_url(), label="QR code of the link")
    assert code in screen(client, tournament, Host="127.0.0.1:8000")


def test_the_round_has_until_its_last_table_ends(client):
    tournament = make_tournament(online=True, round_minutes=30, started=True)
    advance.advance(tournament.pk)
    now = timezone.now()
    for minutes, match in zip((20, 10), Match.objects.all(), strict=True):
        Match.objects.filter(pk=match.pk).update(ends_at=now + timedelta(minutes=minutes))
    raise_revision(tournament)
    last = timezone.localtime(now + timedelta(minutes=20))
    assert f'id="screen-clock" datetime="{last.isoformat()}"' in screen(client, tournament)


def test_the_screen_names_a_club_that_has_a_name(client):
    tournament = make_tournament("swiss", 4)
    assert "screen-club" not in screen(client, tournament)
    site = set_site(name="Peña <La Escoba>", logo_version="abc")
    (club,) = re.findall(r'class="screen-club">(.*?)</p>', screen(client, tournament))
    assert words(club) == "Peña &lt;La Escoba&gt;"
    assert site.logo_url in club
