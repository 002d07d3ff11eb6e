import pytest

from common.refusals import Refusal
from tests.tournaments.building import fresh, make_tournament, open_tables, play_round
from tournaments.engine import control, corrections, log
from tournaments.engine.advance import advance
from tournaments.engine.audit import problem_with
from tournaments.engine.results import Outcome
from tournaments.engine.snapshot import snapshot_of
from tournaments.models import Table

pytestmark = pytest.mark.django_db

UPSET = Outcome([2, 1], [9, 21])


def first_table(tournament, number=1):
    return Table.objects.get(round__tournament=tournament, round__number=number, number=1)


def correct(tournament, table, outcome=UPSET, **choice):
    corrections.correct(table_id=table.pk, by=tournament.organiser, outcome=outcome, **choice)


def seeds_at(table):
    return [place.entrant.seed for place in table.places.all()]


def test_a_swiss_draw_stands_and_the_preview_shows_who_moves_without_storing_anything():
    tournament = make_tournament("swiss", 4, rounds_played=1)
    before, table = snapshot_of(tournament), first_table(tournament)
    preview = corrections.preview(table, UPSET)
    assert snapshot_of(tournament) == before
    assert not preview.later
    points = {
        move.after.entrant: move.after.points.value - move.before.points.value for move in preview.moves
    }
    assert [points[each] for each in preview.after.entrants] == [-1, 1]
    correct(tournament, table)
    assert snapshot_of(tournament).rounds[1] == before.rounds[1]
    assert log.wording(tournament.log.first()) == (
        "Round 1, table 1: the result was corrected from “Player 1 beat Player 3 (21\N{EN DASH}18)”"
        " to “Player 3 beat Player 1 (21\N{EN DASH}9)”."
    )
    with pytest.raises(Refusal, match="already has"):
        correct(tournament, table)
    with pytest.raises(Refusal, match="no result to correct"):
        correct(tournament, first_table(tournament, 2))


def test_only_the_right_entrant_goes_on_and_the_old_slip_is_void():
    tournament = make_tournament("knockout", 4, rounds_played=1)
    [drawn] = open_tables(tournament)
    correct(tournament, first_table(tournament))
    [final] = open_tables(tournament)
    assert sorted(seeds_at(final)) == [2, 4]
    assert final.key != drawn.key


def test_a_next_match_that_has_begun_is_annulled_only_by_choice():
    tournament = make_tournament("knockout", 4, online=True, rounds_played=1)
    advance(tournament.pk)
    match, table = open_tables(tournament)[0].match, first_table(tournament)
    assert corrections.preview(table, UPSET).begun
    before = snapshot_of(tournament)
    with pytest.raises(Refusal, match="has begun"):
        correct(tournament, table)
    assert snapshot_of(tournament) == before

    correct(tournament, table, replay=True)
    advance(tournament.pk)
    match.refresh_from_db()
    [final] = open_tables(tournament)
    assert (match.status, final.match.status, sorted(seeds_at(final))) == ("aborted", "playing", [2, 4])
    assert tournament.log.filter(act="annulled").count() == 1


def test_correcting_the_final_after_the_end_changes_the_podium():
    tournament = make_tournament("knockout", 4, rounds_played=2)
    correct(tournament, first_table(tournament, 2))
    assert fresh(tournament).status == "finished"
    assert tournament.entrants.get(final_place=1).seed == 2


@pytest.mark.parametrize(("online", "status"), [(False, "running"), (True, "paused")])
def test_correcting_a_semifinal_after_the_end_reopens_the_tournament(online, status):
    tournament = make_tournament("knockout", 4, online=online, rounds_played=2)
    assert corrections.preview(first_table(tournament), UPSET).reopens
    correct(tournament, first_table(tournament), replay=True)
    assert fresh(tournament).status == status
    assert not tournament.entrants.exclude(final_place=None).exists()
    advance(tournament.pk)
    assert (open_tables(tournament)[0].match, fresh(tournament).due_at) == (None, None)
    if online:
        control.resume(tournament_id=tournament.pk, by=tournament.organiser)
    assert play_round(tournament) is None
    assert [each.seed for each in tournament.entrants.order_by("final_place")[:2]] == [2, 4]
    assert problem_with(fresh(tournament)) is None
