"""Late entries, swaps, the number of rounds and finishing now, as the organiser does them."""

import re
from html import unescape

import pytest

from tests.tournaments.building import by_seed, decide_round, fresh, make_tournament, open_tables, play_round
from tests.tournaments.desk.pages import at, logged_in, press, submit
from tournaments.desk import reports
from tournaments.engine import audit, corrections, length, log, results, rounds, start
from tournaments.engine.export import export_of
from tournaments.engine.snapshot import snapshot_of
from tournaments.formats import catalog
from tournaments.formats.snapshot import Format
from tournaments.models import Table

pytestmark = pytest.mark.django_db


def draw(tournament):
    """The last round's tables by number, and its byes, as seeds."""
    last = tournament.rounds.last()
    tables = {each.number: [place.entrant.seed for place in each.places.all()] for each in last.tables.all()}
    return tables, [place.entrant.seed for place in last.places.filter(table=None)]


def keys(tournament):
    return dict(tournament.rounds.last().tables.values_list("number", "key"))


def ids(tournament, *seeds):
    return [tournament.entrants.get(seed=seed).pk for seed in seeds]


def decide_one(tournament):
    table = open_tables(tournament)[0]
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=by_seed(table))
    return table


def add(tournament, name, **answers):
    return logged_in(tournament.organiser).post(at(tournament, "entrants"), {"player_1": name, **answers})


def questions(page):
    """Those that it shows. It also carries the answers to earlier ones."""
    shown = re.findall(r'<p>([^<]*)</p><input type="hidden" name="answered" value="\1">', page.text)
    return list(map(unescape, shown))


@pytest.mark.parametrize("system", Format)
def test_any_format_takes_an_entry_before_its_draw_whatever_the_terms_say(system):
    tournament = make_tournament(system, 4, late_entry=False)
    start.start(tournament_id=tournament.pk)
    add(tournament, "Zoe")
    rounds.draw_next(tournament_id=tournament.pk)
    assert tournament.entrants.get(members__name="Zoe").places.count() == 1


def test_a_pair_that_was_not_ticked_is_let_in_from_the_form_for_late_entries():
    tournament = make_tournament("lives", 4, check_in_minutes=10)
    tournament.entrants.exclude(seed=4).update(checked_in=True)
    start.start(tournament_id=tournament.pk)
    rounds.draw_next(tournament_id=tournament.pk)
    client, url = logged_in(tournament.organiser), at(tournament, "let_in", *ids(tournament, None))
    asked = questions(press(client, at(tournament, "entrants") + "?adding", url))
    client.post(url, {"answered": asked})
    assert draw(tournament) == ({1: [1, 2], 2: [3, 4]}, [])


def test_a_late_entry_says_what_it_changes_and_leaves_the_other_tables_their_slips():
    tournament = make_tournament("knockout", 4, started=True)
    before = keys(tournament)
    asked = questions(add(tournament, "Zoe"))
    assert asked[:2] == ["Table 1 changes to: Player 4 · Zoe.", "Player 1 has a bye in round 1."]
    assert tournament.entrants.count() == 4
    add(tournament, "Zoe", answered=asked)
    assert draw(tournament) == ({1: [4, 5], 2: [2, 3]}, [1])
    assert [keys(tournament)[number] == before[number] for number in (1, 2)] == [False, True]
    while play_round(tournament):
        pass
    assert audit.problem_with(fresh(tournament)) is None


def test_a_late_entry_asks_again_if_a_result_came_in_meanwhile():
    tournament = make_tournament("lives", 5, started=True)
    asked = questions(add(tournament, "Zoe"))
    assert asked == ["Table 3 is added: Player 5 · Zoe."]
    decide_one(tournament)
    asked = questions(add(tournament, "Zoe", answered=asked))
    assert asked == ["Each round missed costs a life: Zoe would start in round 2 with 2 lives."]
    add(tournament, "Zoe", answered=asked)
    [zoe] = ids(tournament, 6)
    assert next(row.losses for row in catalog.standings(snapshot_of(tournament)) if row.entrant == zoe) == 1
    assert play_round(tournament).places.filter(entrant=zoe).exists()


@pytest.mark.parametrize(
    ("system", "played", "reason"),
    [("knockout", 0, "with the first result"), ("lives", 2, "cost every life"), ("swiss", 1, "Add a round")],
)
def test_an_entry_that_comes_too_late_is_told_why(system, played, reason):
    tournament = make_tournament(system, 4, started=True, rounds_played=played)
    decide_one(tournament)
    assert reason in add(tournament, "Zoe").text
    assert tournament.entrants.count() == 4


def test_a_table_that_has_reported_is_neither_swapped_nor_broken_up():
    tournament = make_tournament("knockout", 4, started=True)
    client, url = logged_in(tournament.organiser), at(tournament, "desk_swap", *ids(tournament, 1, 2))
    page = client.get(url)
    reports.send(table=open_tables(tournament)[0], sender="a phone", outcome=results.Outcome((1, 2)))
    assert "table 1, whose players have reported" in submit(client, page).text
    assert "table 1, whose players have reported" in add(tournament, "Zoe").text
    assert draw(tournament) == ({1: [1, 4], 2: [2, 3]}, [])


def test_a_swap_with_the_bye_is_logged_once_and_voids_the_old_slip():
    tournament = make_tournament("round-robin", 5, started=True)
    client, before = logged_in(tournament.organiser), keys(tournament)
    page = client.get(at(tournament, "desk_swap", *ids(tournament, 1, 5)))
    submit(client, page)
    assert "something has just changed" in submit(client, page).text
    assert draw(tournament) == ({1: [2, 1], 2: [3, 4]}, [5])
    assert not Table.objects.filter(key=before[1]).exists()
    assert keys(tournament)[2] == before[2]
    assert log.wording(tournament.log.get(act="swapped")) == "Round 1: Player 1 and Player 5 changed places."
    play_round(tournament)
    assert "each rival once" in client.get(at(tournament, "desk_swap_choice")).text


def test_the_start_keeps_club_mates_apart():
    tournament = make_tournament("knockout", 4, format_options={"clubs_apart": True})
    tournament.entrants.filter(seed=1).update(club="Peña Sur")
    tournament.entrants.filter(seed=4).update(club="pena sur")
    start.start(tournament_id=tournament.pk)
    rounds.draw_next(tournament_id=tournament.pk)
    assert draw(tournament) == ({1: [1, 3], 2: [2, 4]}, [])


def test_a_swiss_of_four_rounds_is_cut_to_the_two_that_are_drawn():
    tournament = make_tournament("swiss", 6, rounds_played=1, format_options={"rounds": 4})
    client, url = logged_in(tournament.organiser), at(tournament, "desk_rounds")
    assert "from 2 to 30 rounds" in press(client, url, rounds=1).text
    press(client, url, rounds=2)
    assert play_round(tournament) is None
    assert (fresh(tournament).status, audit.problem_with(fresh(tournament))) == ("finished", None)


@pytest.mark.parametrize("system", Format)
def test_any_format_is_finished_now_and_stays_finished_when_corrected(system):
    tournament = make_tournament(system, 8, rounds_played=1)
    decide_one(tournament)
    client = logged_in(tournament.organiser)
    page = client.get(at(tournament, "desk_finish"))
    submit(client, page)
    placed = tournament.entrants.order_by("final_place")
    assert [each.pk for each in placed[:4]] == [each.pk for each in page.context["leaders"]]
    assert (open_tables(tournament), audit.problem_with(fresh(tournament))) == ([], None)
    first = tournament.rounds.first().tables.first()
    corrections.correct(
        table_id=first.pk, by=tournament.organiser, outcome=results.Outcome((2, 1)), replay=True
    )
    assert (fresh(tournament).status, audit.problem_with(fresh(tournament))) == ("finished", None)


def test_the_export_gives_no_bye_for_a_table_that_an_early_finish_left_unplayed():
    tournament = make_tournament("lives", 4, rounds_played=1)
    decide_one(tournament)
    cut_off = [place.entrant_id for place in open_tables(tournament)[0].places.all()]
    length.finish_now(tournament_id=tournament.pk, by=tournament.organiser)
    first, last = export_of(fresh(tournament))["rounds"]
    assert (last["byes"], last["unplayed"], "unplayed" in first) == ([], cut_off, False)


def test_finishing_now_discards_no_report_unseen():
    tournament = make_tournament("swiss", 4, started=True)
    client, url = logged_in(tournament.organiser), at(tournament, "desk_finish")
    assert "No match has been played" in client.get(url).text
    decide_round(tournament)
    rounds.draw_next(tournament_id=tournament.pk)
    page = client.get(url)
    reports.send(table=open_tables(tournament)[0], sender="a phone", outcome=results.Outcome((1, 2)))
    page = submit(client, page)
    assert "These reports are discarded" in page.text
    assert fresh(tournament).status == "running"
    submit(client, page)
    assert (fresh(tournament).status, tournament.rounds.count()) == ("finished", 1)
