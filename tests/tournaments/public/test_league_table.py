"""A league's table, crosstable, play-off, big screen and sheets."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments.building import by_seed, decide_round, fresh, league, make_tournament, open_tables
from tests.tournaments.public.shown import html_of, rows_in, sheet, shown
from tournaments.engine import control, results
from tournaments.engine.export import export_of
from tournaments.engine.league import calendar
from tournaments.engine.rounds import draw_next
from tournaments.reading.board import Board

pytestmark = pytest.mark.django_db

NAMES = ["Ana", "Blas", "Cruz", "Dora"]
WEEK = timedelta(days=7)


def play(event, tables):
    for table in tables:
        results.enter(table_id=table.pk, by=event.organiser, outcome=by_seed(table))


def crosstable(client, event):
    return rows_in(html_of(client, "crosstable", event).replace("\N{EN DASH}", ":"))[1:]


def state(event):
    board = Board(fresh(event))
    return board.current.number, {str(board.entrants[pk]): count for pk, count in board.in_hand.items()}


def test_a_postponed_match_is_in_hand_and_holds_up_no_matchday(client):
    event = league(NAMES, legs=2)
    first, second = open_tables(event)[:2]
    play(event, [first])
    assert state(event) == (1, {})
    calendar.postpone(second.pk, event.organiser, timezone.now() + 3 * WEEK)
    assert state(event) == (2, {"Blas": 1, "Cruz": 1})
    for page in ("standings", "print_standings"):
        assert shown(client, page, event).count("1 match in hand") == 2
    assert "Matchday 2 of 6" in shown(client, "screen", event)
    assert "Blas 1 in hand" in shown(client, "screen", event)
    in_hand = {row["Name"]: row["Matches in hand"] for row in sheet(client, "standings", event)}
    assert in_hand == {"Ana": "0", "Blas": "1", "Cruz": "1", "Dora": "0"}
    play(event, [second])
    assert state(event) == (2, {})


def test_the_matchday_in_course_follows_the_dates():
    event = league(NAMES, starts_at=timezone.now() + WEEK)
    assert state(event) == (1, {})
    first, *_, last = event.rounds.all()
    calendar.move_round(first.pk, event.organiser, timezone.now() - 1.5 * WEEK, with_later=True)
    assert state(event) == (2, dict.fromkeys(NAMES, 1))
    calendar.move_round(first.pk, event.organiser, timezone.now() + 5 * WEEK)
    assert state(event) == (2, {})
    calendar.move_round(last.pk, event.organiser, timezone.now() - timedelta(hours=1))
    assert state(event) == (3, dict.fromkeys(NAMES, 1))


def test_a_crosstable_of_two_legs_has_the_home_side_in_its_rows(client):
    event = league(NAMES[:3], legs=2)
    play(event, open_tables(event)[:4])
    assert crosstable(client, event) == [
        ["1 Ana", "3", "", "21:18", "M5"],
        ["2 Blas", "1", "18:21", "", "21:18"],
        ["3 Cruz", "0", "18:21", "M6", ""],
    ]


def test_an_evening_of_two_legs_shows_a_leavers_forfeits_where_they_were_due(client):
    event = make_tournament("round-robin", NAMES[:2], format_options={"legs": 2}, started=True)
    decide_round(event)
    control.withdraw(entrant_id=event.entrants.get(seed=1).pk, by=event.organiser)
    cells = {row[0].split()[1]: {*row[2:]} for row in crosstable(client, event)}
    assert cells == {"Ana": {"", "21:18"}, "Blas": {"", "1"}}


def test_the_play_off_gives_the_places_and_leaves_the_leagues_table_as_it_was(client):
    event = make_tournament("round-robin", NAMES, format_options={"play_off": 2}, rounds_played=3)
    [final] = open_tables(event)
    results.enter(table_id=final.pk, by=event.organiser, outcome=results.Outcome([2, 1], [9, 21]))
    assert draw_next(tournament_id=event.pk) is None
    page = html_of(client, "standings", event)
    assert [row[0] for row in rows_in(page)] == [
        *("Entrant", "1 Blas", "2 Ana"),
        *("Entrant", "1 Ana", "2 Blas", "3 Cruz", "4 Dora"),
    ]
    assert page.count("grid-place qualifies") == 2
    assert crosstable(client, event)[0] == ["1 Ana", "3", "", "21:18", "21:18", "21:18"]
    assert "1 Ana 9 2 Blas 21" in shown(client, "bracket", event)
    assert "Play-off: 1. Blas · 2. Ana" in shown(client, "print_standings", event)
    places = [
        (row["Name"], row["Place in the league"], row["Points"]) for row in sheet(client, "standings", event)
    ]
    assert places[:2] == [("Blas", "2", "2"), ("Ana", "1", "3")]
    export = export_of(fresh(event))
    ana, blas, *_ = (each["id"] for each in export["entrants"])
    assert [export[part][0]["entrant"] for part in ("standings", "league")] == [blas, ana]


def test_the_results_sheet_is_also_the_calendar(client):
    event = league(NAMES[:3])
    home, away, bye = sheet(client, "results", event)[:3]
    assert [(row["Name"], row["Home or away"]) for row in (home, away, bye)] == [
        ("Blas", "Home"),
        ("Cruz", "Away"),
        ("Ana", ""),
    ]
    first = event.rounds.first()
    assert [home["Date"][:10], home["Deadline"][:10]] == [
        str(timezone.localdate(each)) for each in (first.starts_at, first.ends_at)
    ]


def test_only_a_swiss_legend_speaks_of_byes_that_score(client):
    assert "a bye still scores" in shown(client, "standings", make_tournament("swiss", rounds_played=1))
    assert "Swiss" not in shown(client, "standings", league(NAMES))


@pytest.mark.parametrize("play_off", [0, 2])
def test_the_big_screen_marks_the_places_in_the_play_off(client, play_off):
    event = league(NAMES, play_off=play_off)
    play(event, open_tables(event)[:2])
    page = html_of(client, "screen", event)
    assert page.count("place qualifies") == play_off
    assert ("A ring marks" in page) == bool(play_off)
