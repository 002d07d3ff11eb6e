"""Each expected table here was worked out from the events' places, with 10, 8, 6 and 5 points."""

import csv

import pytest
from django.core.management import CommandError, call_command

from tests.tournaments.building import open_tables
from tests.tournaments.seasons.building import add_event, make_season, merge, standings
from tournaments.engine import control, corrections, results, rounds
from tournaments.models import Entrant, Season, Table
from tournaments.roster.table import table_of

pytestmark = pytest.mark.django_db


def test_three_events_and_two_spellings_before_and_after_a_correction():
    season = make_season(
        ["José Pérez", "Ana", "Luis", "Eva"],
        [("Ana", "Eva"), ("JOSE PEREZ", "Marta")],
        ["Luis", "Pepe Pérez", "ana"],
    )
    merge(season, "Pepe Pérez", "José Pérez")
    assert standings(season) == [
        (1, "José Pérez", 10 + 8 + 8),
        (2, "Ana", 8 + 10 + 6),
        (3, "Luis", 6 + 10),
        (4, "Eva", 5 + 10),
        (5, "Marta", 8),
    ]

    final = Table.objects.get(round__tournament__name="Noche 2")
    other_way = results.Outcome([3 - place.place for place in final.places.all()])
    corrections.correct(table_id=final.pk, by=season.organiser, outcome=other_way)
    assert standings(season) == [
        (1, "José Pérez", 10 + 10 + 8),
        (2, "Ana", 8 + 8 + 6),
        (3, "Luis", 6 + 10),
        (4, "Eva", 5 + 8),
        (5, "Marta", 10),
    ]
    call_command("audit")


def test_only_the_best_results_count_and_the_rest_part_those_who_are_level():
    season = make_season(["Ana", "Eva", "Paz"], ["Eva", "Ana", "Paz"], ["Paz", "Ana"], best_of=2)
    assert standings(season) == [(1, "Ana", 18), (2, "Eva", 18), (3, "Paz", 16)]


def test_more_first_places_win_a_tie_and_the_same_places_share_it():
    season = make_season(["Zoe", "Ana", "Paz"], ["Eva", "Ana", "Luis"], points=[4, 2], points_for_the_rest=0)
    assert standings(season) == [(1, "Eva", 4), (1, "Zoe", 4), (3, "Ana", 4), (4, "Luis", 0), (4, "Paz", 0)]


def test_there_are_no_points_for_the_disqualified_the_absent_or_an_unfinished_event():
    season = make_season(["Ana", "Eva", "Paz"])
    control.disqualify(entrant_id=Entrant.objects.get(members__name="Ana").pk, by=season.organiser)
    add_event(season, ["Paz", "Ana", "Eva"], rounds_played=1)
    missed = add_event(season, ["Luis", "Ana"], rounds_played=0, started=True)
    table = open_tables(missed)[0]
    seeds = [place.entrant.seed for place in table.places.all()]
    absent = [table.places.get(entrant__seed=2).entrant_id]
    results.enter(table_id=table.pk, by=season.organiser, outcome=results.Outcome(seeds, None, absent))
    rounds.draw_next(tournament_id=missed.pk)
    assert standings(season) == [(1, "Eva", 10), (1, "Luis", 10), (3, "Paz", 8)]
    call_command("audit")


def test_a_private_event_counts_only_in_a_private_season(client):
    season = make_season(["Ana", "Eva"])
    secret = add_event(season, ["Oculta", "Ana"], private=True, name="Timba")
    for page in ("", "events/", "print/", "export/", f"people/{table_of(season).rows[0].person.pk}/"):
        text = client.get(season.get_absolute_url() + page).text
        assert "Ana" in text
        assert not any(word in text for word in ("Oculta", "Timba", secret.pk))
    assert client.get(f"{season.get_absolute_url()}people/{secret.members.first().pk}/").status_code == 404

    season.private = True
    assert standings(season) == [(1, "Ana", 18), (2, "Oculta", 10), (3, "Eva", 8)]


def test_the_queries_do_not_grow_with_the_season(client, make_user, django_assert_num_queries):
    season = make_season()
    for number in range(3):
        add_event(season, [make_user(), f"Ana {number}"])
        with django_assert_num_queries(7):
            client.get(season.get_absolute_url())


def test_the_sheet_adds_up_and_keeps_names_as_text(client):
    season = make_season(["=1+1", "Ana"], ["Ana", "=1+1"], best_of=1)
    text = client.get(season.get_absolute_url() + "export/", headers={"Accept-Language": "en"}).text
    assert list(csv.reader(text.splitlines()))[1:] == [
        ["1", "'=1+1", "10", "2", "1", "1", "10", "2", ""],
        ["1", "Ana", "10", "2", "1", "2", "", "1", "10"],
    ]


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda: Season.objects.update(points={"1": 10}), "malformed"),
        (lambda: Season.objects.update(points=[1, 5]), "worth more"),
        (lambda: Entrant.objects.filter(seed=2).update(final_place=None), "does not hold the places"),
    ],
)
def test_the_audit_finds_a_damaged_season(damage, problem):
    season = make_season(["Ana", "Eva"])
    damage()
    with pytest.raises(CommandError, match=f"Season {season.pk}: .*{problem}"):
        call_command("audit")
