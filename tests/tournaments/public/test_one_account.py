"""Pages, the big screen, papers and exports, side by side."""

import json
import re

import pytest

from tests.tournaments.building import add_entrant, decide_round, make_tournament, open_tables, play_round
from tests.tournaments.public.shown import html_of, rows_in, sheet, shown
from tournaments.engine import control, results
from tournaments.engine.snapshot import table_of
from tournaments.formats.snapshot import Format

pytestmark = pytest.mark.django_db


def take_out(tournament, seed, how=control.withdraw):
    how(entrant_id=tournament.entrants.get(seed=seed).pk, by=tournament.organiser)


def enter(tournament, *outcome):
    table = open_tables(tournament)[0]
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=results.Outcome(*outcome))


@pytest.mark.parametrize("system", Format)
def test_all_agree_on_the_order_and_on_who_left(client, system):
    tournament = make_tournament(system, 6, rounds_played=1, format_options={"lives": 2})
    take_out(tournament, 2)
    while play_round(tournament):
        pass
    take_out(tournament, 1, control.disqualify)

    export = json.loads(html_of(client, "export", tournament))
    names = {each["id"]: each["name"] for each in export["entrants"]}
    order = [names[each["entrant"]] for each in export["standings"]]
    assert order == [str(each) for each in tournament.entrants.order_by("final_place")]
    rows = sheet(client, "standings", tournament)
    assert [row["Name"] for row in rows] == order
    assert re.findall(r"Player \d", shown(client, "standings", tournament))[:6] == order
    assert re.findall(r"Player \d", shown(client, "screen", tournament))[-6:] == order

    pages = ["standings", "crosstable", "screen", *(["bracket"] if system == "knockout" else [])]
    texts = [shown(client, page, tournament) for page in pages] + [shown(client, "round", tournament, 1)]
    for name, mark in (("Player 1", "Disqualified"), ("Player 2", "Withdrew")):
        assert all(f"{name} {mark}" in text for text in texts)
        both = rows + sheet(client, "results", tournament)
        assert {row["Status"] for row in both if row["Name"] == name} == {mark}


def test_standings_lead_with_matches_and_show_draws_once_there_is_one(client):
    tournament = make_tournament("swiss", [*"ABCDE"], rounds_played=1)
    head, *body = rows_in(html_of(client, "standings", tournament))
    assert head[:6] == ["Entrant", "P", "W", "L", "Pts", "Best rivals"]
    figures = {row[0][2:]: "".join(row[1:5]) for row in body}
    assert figures == {"A": "1101", "B": "1101", "C": "1010", "D 1 bye": "1011", "E 1 bye": "0001"}

    enter(tournament, [1, 1])
    head, *body = rows_in(html_of(client, "standings", tournament))
    assert head[1:6] == ["P", "W", "D", "L", "Pts"]
    assert body[0][1:6] == ["2", "1", "1", "0", "1.5"]
    rows = sheet(client, "standings", tournament)
    assert [list(row.values())[5:] for row in rows] == [row[1:] for row in body]


def test_whoever_left_has_no_lives_anywhere(client):
    tournament = make_tournament("lives", [*"ABCD"], started=True)
    decide_round(tournament)
    take_out(tournament, 1)
    for page in ("standings", "screen"):
        assert re.findall("[♥♡]+", html_of(client, page, tournament)) == ["♥♥♥", "♥♥♡", "♥♥♡"]
    lives = {row["Name"]: row["Lives left"] for row in sheet(client, "standings", tournament)}
    assert lives == {"A": "0", "B": "3", "C": "2", "D": "2"}


def test_a_groups_figures_are_kept_apart_from_the_knockouts(client):
    tournament = make_tournament("groups-knockout", 8, rounds_played=9)
    champion, *_, last = sheet(client, "standings", tournament)
    on_the_page = next(
        row
        for row in rows_in(html_of(client, "standings", tournament))
        if len(row) > 1 and row[0] == "1 Player 1"
    )
    assert [value for title, value in champion.items() if title.startswith("Group:")] == [
        "1",
        *on_the_page[1:],
    ]
    assert (champion["Group"], champion["Group: Points"], champion["Knockout stage: Won"]) == ("A", "3", "2")
    assert last["Knockout stage: Played"] == ""
    assert json.loads(html_of(client, "export", tournament))["groups"]["A"][0]["points"] == 3
    assert [row["Stage"] for row in sheet(client, "results", tournament) if row["Name"] == "Player 1"] == [
        *["Group A"] * 3,
        "Semi-finals",
        "Final",
    ]
    assert "Final Round 5 of 5" in shown(client, "rounds", tournament)


@pytest.mark.parametrize("system", ["swiss", "lives", "groups-knockout"])
def test_no_heading_of_a_spanish_sheet_is_in_english(client, system):
    tournament = make_tournament(system, 4, rounds_played=1)
    for name in ("standings", "results"):
        english, spanish = (sheet(client, name, tournament, language)[0] for language in ("en", "es"))
        assert english.keys() & spanish.keys() <= {"Club"}


@pytest.mark.parametrize("system", ["swiss", "knockout"])
def test_a_large_table_shows_the_places_that_earned_the_points(client, system):
    tournament = make_tournament(system, [*"ABCD"], game="mentiroso", options={"seats": 4}, started=True)
    enter(tournament, [3, 1, 2, 4], [0, 1, 0, 0])
    third = tournament.entrants.get(pk=table_of(tournament.rounds.get().tables.get()).entrants[0])
    for page in ("page", "rounds", "standings", "screen", *(["bracket"] if system == "knockout" else [])):
        assert f"{third} No. 3" in shown(client, page, tournament), page
    assert "Round 1 No. 3 ·" in shown(client, "working", tournament, third.pk)
    assert [row["Places at the tables"] for row in sheet(client, "standings", tournament)][:2] == [
        "No. 1",
        "No. 2",
    ]


def test_a_void_result_is_marked_wherever_it_shows(client):
    tournament = make_tournament("round-robin", 6, started=True)
    decide_round(tournament)
    take_out(tournament, 1)
    struck = re.findall("<s>(.*?)</s>", html_of(client, "crosstable", tournament))
    assert sorted(struck) == ["18\N{EN DASH}21", "21\N{EN DASH}18"]
    for page in ("rounds", "screen"):
        assert shown(client, page, tournament).count("Void: one side left early") == 1
    assert [row["Name"] for row in sheet(client, "results", tournament) if "Void" in row["Note"]] == [
        "Player 1",
        "Player 6",
    ]
    assert {row["Name"]: row["Played"] for row in sheet(client, "standings", tournament)}["Player 6"] == "0"


def test_the_crosstable_shows_the_walkovers_that_a_leaver_gives(client):
    tournament = make_tournament("round-robin", [*"ABCD"], rounds_played=1)
    decide_round(tournament)
    take_out(tournament, 1)
    rows = {row[0][2]: row[1:] for row in rows_in(html_of(client, "crosstable", tournament))[1:]}
    assert (rows["A"].count("abs."), rows["D"].count("abs.")) == (1, 0)
    assert sum(row[1:].count("1") for row in rows.values()) == 1


def test_a_profiles_medal_is_for_those_on_the_podium(client, make_user):
    tournament = make_tournament("knockout", ["A", ana := make_user("ana")], started=True)
    enter(tournament, [1, 2], None, [tournament.entrants.get(members__user=ana).pk])
    play_round(tournament)
    make_tournament("knockout", ["A", make_user("eva")], rounds_played=1)
    for name, classes in (("ana", "badge"), ("eva", "badge brass")):
        found = re.search(r'<span class="([^"]+)">(No. 2)', client.get(f"/@{name}/").text)
        assert found[1] == classes


def test_a_late_entry_has_fewer_lives_and_no_lost_matches(client):
    tournament = make_tournament("lives", [*"ABCD"], rounds_played=1)
    add_entrant(tournament, "Zoe", seed=5, first_round=3)
    decide_round(tournament)
    late = next(row for row in sheet(client, "standings", tournament) if row["Name"] == "Zoe")
    assert (late["Status"], late["Lives left"], late["Lost"]) == ("From round 3", "1", "0")
    assert "Zoe ♥♡♡ From round 3 0 0 0" in shown(client, "standings", tournament)
