import re

import pytest
from django.utils.html import strip_tags

from tests.tournaments.building import add_entrant, decide_round, make_tournament, open_tables
from tests.tournaments.desk.pages import at, give, logged_in, stored, submit
from tournaments.engine import rounds, start
from tournaments.models import Table

pytestmark = pytest.mark.django_db

FIRST_WINS = [(1, None, False), (2, None, False)]


def first_table(*args, **fields):
    tournament = make_tournament(*args, started=True, **fields)
    return logged_in(tournament.organiser), open_tables(tournament)[0]


@pytest.mark.parametrize(
    ("answers", "result"),
    [
        ({"verdict": "first"}, FIRST_WINS),
        ({"verdict": "second", "score0": 0, "score1": 21}, [(2, 0, False), (1, 21, False)]),
        ({"verdict": "tie"}, [(1, None, False), (1, None, False)]),
        ({"verdict": "first-absent", "score0": 21, "score1": 3}, [(2, None, True), (1, None, False)]),
        ({"verdict": "both-absent"}, [(1, None, True), (1, None, True)]),
    ],
)
def test_a_table_of_two_takes_one_button(answers, result):
    client, table = first_table()
    assert "Table 1 saved." in give(client, table, **answers).text
    assert stored(table) == result


def test_a_larger_table_takes_places_and_absences():
    client, table = first_table("swiss", 4, game="mentiroso", options={"seats": 4})
    assert "Give everyone a place" in give(client, table, place0=1).text
    give(client, table, place0=2, place1="absent", place2=1, place3=1, score0=1, score2=3, score3=3)
    assert stored(table) == [(3, 1, False), (4, 0, True), (1, 3, False), (1, 3, False)]


def test_the_desk_lists_a_larger_table_by_place():
    client, table = first_table("swiss", 4, game="mentiroso", options={"seats": 4})
    desk = give(client, table, place0=3, place1=1, place2=4, place3=2)
    assert re.findall(r"<b>#(\d)</b>", desk.text) == ["1", "2", "3", "4"]


def test_a_numbered_pair_is_named_with_its_players():
    tournament = make_tournament(entrants=0, options={"seats": 4, "teams": True})
    add_entrant(tournament, ("Ana", "Luis"), name="6", seed=1)
    add_entrant(tournament, ("Rosa", "Zoe"), seed=2)
    start.start(tournament_id=tournament.pk)
    table = rounds.draw_next(tournament_id=tournament.pk).tables.get()
    client = logged_in(tournament.organiser)
    page = client.get(at(tournament, "desk_table", table.pk)).text
    buttons = [strip_tags(each).strip() for each in re.findall(r">(Win for .*?)</button>", page, re.DOTALL)]
    assert buttons == ["Win for 6 Ana / Luis", "Win for Rosa / Zoe"]
    assert "Win for 6 · Ana / Luis" in give(client, table, verdict="first").text


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"verdict": "tie"}, "end in a tie"),
        ({"verdict": "first", "score0": 21}, "Give a score for everyone"),
        ({"verdict": "first", "score0": 9, "score1": 21}, "A better place has a lower score"),
        ({"verdict": "first", "score0": 10**30, "score1": -1}, "from 0 to 9999"),
        ({"verdict": "third"}, "Give everyone a place"),
    ],
)
def test_a_bad_result_names_its_cause(answers, cause):
    client, table = first_table("knockout")
    assert cause in give(client, table, **answers).text
    assert stored(table) == [(None, None, False)] * 2


def test_the_slower_of_two_organisers_is_told_and_overwrites_nothing():
    client, table = first_table()
    seen = client.get(at(table.round.tournament, "desk_table", table.pk)).context["seen"]
    give(client, table, seen=seen, verdict="first")
    assert "Table 1 saved." in give(client, table, seen=seen, verdict="first").text
    page = give(client, table, seen=seen, verdict="second")
    assert "Table 1 now has a result: Win for Player 1." in page.text
    assert page.context["result"] == "Win for Player 1"
    assert stored(table) == FIRST_WINS


def agree(client, preview):
    return submit(client, preview, agreed="yes")


@pytest.fixture
def semi_final():
    tournament = make_tournament("knockout", 4, rounds_played=1)
    return logged_in(tournament.organiser), Table.objects.get(round__number=1, number=1)


def finalists():
    return {str(place.entrant) for place in Table.objects.get(round__number=2).places.all()}


def test_a_correction_is_shown_before_it_is_made(semi_final):
    client, table = semi_final
    preview = give(client, table, verdict="second")
    [redraw] = preview.context["effects"].redraws
    assert set(map(str, redraw.after)) == {"Player 4", "Player 2"}
    assert "Already begun" not in preview.text
    assert finalists() == {"Player 1", "Player 2"}
    assert "Table 1 corrected. Win for Player 4" in agree(client, preview).text
    assert finalists() == {"Player 4", "Player 2"}


def test_a_match_that_begins_after_the_preview_is_not_annulled_unasked(semi_final):
    client, table = semi_final
    preview = give(client, table, verdict="second")
    decide_round(table.round.tournament)
    assert "Not done, because something has just changed." in agree(client, preview).text
    assert finalists() == {"Player 1", "Player 2"}

    preview = give(client, table, verdict="second")
    assert "Correct it and annul" in preview.text
    agree(client, preview)
    assert finalists() == {"Player 4", "Player 2"}


def test_a_correction_does_not_overwrite_a_newer_one(semi_final):
    client, table = semi_final
    slower = give(client, table, verdict="second")
    agree(client, give(client, table, verdict="first"))
    assert "Table 1 now has a result: Win for Player 1." in agree(client, slower).text
    assert stored(table) == FIRST_WINS


def test_the_log_folds_a_run_of_results_and_says_each_in_words():
    tournament = make_tournament("swiss", 8, started=True)
    client = logged_in(tournament.organiser)
    for table, verdict in zip(open_tables(tournament), ("second", "tie", "first-absent"), strict=False):
        give(client, table, verdict=verdict)
    log = client.get(at(tournament, "log")).text
    folded = log[log.index("Round 1: 3 results were entered") : log.rindex("</details>")]
    for words in ("Player 5 beat Player 1.", "Player 2 tied with Player 6.", "#1 Player 7, Player 3 did not"):
        assert words in folded
    assert "Round 1 was drawn." in log.replace(folded, "")
