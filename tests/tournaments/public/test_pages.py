import re
from datetime import UTC, datetime, timedelta
from html import unescape
from urllib.parse import urljoin

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.matches.models import Match
from tests.tournaments.building import decide_round, fresh, make_tournament, open_tables, raise_revision
from tournaments.engine import control
from tournaments.engine.advance import advance
from tournaments.formats.snapshot import Format
from tournaments.models import Place, Table
from tournaments.public import feeds

pytestmark = pytest.mark.django_db

PAGES = ["page", "rounds", "standings", "bracket", "crosstable", "log", "screen"]
EXPORTS = ["export", "export_standings", "export_results"]
MARKUP = "<img src=x>"


def url(name, tournament, *more):
    return reverse(f"tournaments:{name}", args=[tournament.pk, *more])


def text_of(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


@pytest.mark.parametrize(
    ("system", "seats", "rounds"),
    [*((system, 2, 1) for system in Format), ("swiss", 3, 1), ("knockout", 3, 9), ("groups-knockout", 2, 9)],
)
def test_every_page_keeps_names_as_text_and_gives_no_key_away(client, system, seats, rounds):
    tournament = make_tournament(
        system, [MARKUP, *"BCDE"], name=MARKUP, private=True, options={"seats": seats}, rounds_played=rounds
    )
    secrets = [tournament.invitation, *Table.objects.values_list("key", flat=True)]
    working = url("working", tournament, tournament.entrants.first().pk)
    for address in [*(url(name, tournament) for name in PAGES + EXPORTS), working]:
        response = client.get(address)
        assert response.status_code == 200
        assert not [secret for secret in secrets if secret in response.text]
        assert MARKUP not in response.text or response["Content-Disposition"].startswith("attachment")


def test_a_draft_is_for_its_organisers_alone(client):
    tournament = make_tournament(status="draft")
    addresses = [url(name, tournament) for name in PAGES + EXPORTS]
    assert {client.get(address).status_code for address in addresses} == {404}
    client.force_login(tournament.organiser)
    assert {client.get(address).status_code for address in addresses} == {200}


def test_what_is_not_there_is_not_found(client):
    tournament, other = make_tournament(started=True), make_tournament(started=True)
    assert client.get(url("round", tournament, 0)).status_code == 404
    assert client.get(url("round", tournament, 2)).status_code == 404
    assert client.get(url("working", tournament, other.entrants.first().pk)).status_code == 404


def test_queries_do_not_grow_with_the_field(client):
    def counts(size):
        tournament = make_tournament("double-knockout", size, rounds_played=1)
        for entrant in list(tournament.entrants.all())[: size // 4]:
            control.withdraw(entrant_id=entrant.pk, by=tournament.organiser)
        found = {}
        for name in [*PAGES, "export_standings", "export_results"]:
            raise_revision(tournament)
            with CaptureQueriesContext(connection) as queries:
                client.get(url(name, tournament))
            found[name] = len(queries)
        return found

    pinned = dict.fromkeys([*PAGES, "export_standings", "export_results"], 6) | {
        "page": 8,
        "screen": 7,
        "log": 8,
    }
    assert counts(4) == counts(12) == pinned


def test_the_start_is_in_the_viewers_zone_across_a_clock_change(client):
    client.cookies["time_zone"] = "Europe/Madrid"
    for day, shown in ((27, "19:00"), (28, "20:00")):
        tournament = make_tournament(starts_at=datetime(2027, 3, day, 18, tzinfo=UTC))
        assert f"{shown} Time zone: Europe/Madrid" in text_of(client.get(url("page", tournament)))


def test_a_player_sees_their_table_and_onlookers_can_watch_or_replay_it(client, make_user):
    ana = make_user("ana")
    tournament = make_tournament("swiss", [ana, "B"], online=True, started=True)
    advance(tournament.pk)
    match = open_tables(tournament)[0].match
    assert f'href="{match.get_absolute_url()}">Watch' in client.get(url("rounds", tournament)).text
    client.force_login(ana)
    assert "Your table: 1 ana B Go to your table" in text_of(client.get(url("page", tournament)))
    Match.objects.update(status=Match.Status.FINISHED, due_at=None, result={}, finished_at=match.created_at)
    raise_revision(tournament)
    assert f'href="{reverse("replay:match", args=[match.pk])}"' in client.get(url("rounds", tournament)).text
    Place.objects.filter(side=1).update(absent=True)
    control.pause(tournament_id=tournament.pk, by=tournament.organiser)
    assert "/replay/" not in client.get(url("rounds", tournament)).text


def test_the_break_says_when_it_ends(client):
    tournament = make_tournament(online=True, started=True, break_seconds=90)
    decide_round(tournament)
    last = datetime(2027, 1, 9, 20, tzinfo=UTC)
    Table.objects.update(decided_at=last - timedelta(seconds=30))
    client.cookies["time_zone"] = "UTC"
    assert "The next round begins at 20:01:00." in text_of(client.get(url("page", fresh(tournament))))


def test_a_figure_shows_its_working(client):
    tournament = make_tournament("swiss", [*"ABCD"], rounds_played=2, format_options={"rounds": 2})
    link = url("working", tournament, tournament.entrants.first().pk) + "?figure=buchholz_cut_1"
    for page, name in ((url("standings", tournament), "buchholz_cut_1"), (url("page", tournament), "points")):
        href, value = re.search(rf'href="([^"]+{name})">\s*(\d)<', client.get(page).text).groups()
        assert urljoin(page, href) == link.replace("buchholz_cut_1", name)
        assert value == ("2" if name == "points" else "1")
    total = "Opponents' points but the lowest (Buchholz cut 1) 1"
    assert text_of(client.get(f"{link}&sheet")).endswith(f"Round 1 C Left out 1 Round 2 B 1 {total}")


def test_lives_left_and_the_podium(client):
    tournament = make_tournament("lives", [*"AB"], rounds_played=1)
    assert re.findall("[♥♡]+", client.get(url("standings", tournament)).text) == ["♥♥♥", "♥♥♡"]
    assert 'class="podium"' not in client.get(url("page", tournament)).text
    ended = make_tournament("round-robin", [*"ABCD"], rounds_played=3)
    assert "A 1 B 2 C 3 Standings" in text_of(client.get(url("page", ended)))


def test_a_crosstable_reads_from_each_side(client):
    tournament = make_tournament("round-robin", [*"ABC"], rounds_played=3)
    (table,) = client.get(url("crosstable", tournament)).context["tables"]
    won, lost = "21\N{EN DASH}18", "18\N{EN DASH}21"
    results = [[cell.result for cell in cells] for _, _, cells in table.rows]
    assert results == [["", won, won], [lost, "", won], [lost, lost, ""]]


def test_a_long_list_comes_in_pages(client, monkeypatch):
    monkeypatch.setattr(feeds, "ROWS_A_PAGE", 3)
    tournament = make_tournament("swiss", [*"ABCD"], rounds_played=1)
    rows = client.get(url("standings", tournament), {"page": 2}).context["rows"]
    assert [str(row.entrant) for row in rows] == ["D"]


def test_a_profile_lists_public_tournaments_only(client, make_user):
    ana = make_user("ana")
    make_tournament("knockout", ["B", ana], name="Copa abierta", rounds_played=1)
    make_tournament(name="Copa propia", organiser=ana)
    make_tournament("knockout", ["B", ana], name="Copa secreta", private=True, organiser=ana)
    make_tournament(name="Copa borrador", status="draft", organiser=ana)
    shown = text_of(client.get("/@ana/"))
    assert re.findall(r"Copa \w+", shown) == ["Copa propia", "Copa abierta"]
    assert "No. 2" in shown
