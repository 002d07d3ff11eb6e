from datetime import timedelta
from functools import partial

from django.utils import timezone

from games.matches.models import Match
from games.matches.play import leaving
from games.matches.setup import seating
from games.ratings.models import Result
from tests.half_written.trial import fail_each_statement
from tests.tournaments.building import by_seed, decide_round, fresh, make_tournament, open_tables
from tournaments.engine import audit, corrections, results
from tournaments.engine.advance import advance
from tournaments.engine.rounds import draw_next
from tournaments.entry import recurrence

UPSET = results.Outcome([2, 1], [9, 21])
#: It rises even when an action finds its work done already, which only makes pages reload.
REVISION = ["tournaments_tournament.revision"]


def test_a_draw():
    tournament = make_tournament("swiss", 5, started=True)
    decide_round(tournament)
    fail_each_statement(partial(draw_next, tournament_id=tournament.pk, by=tournament.organiser))
    assert [table.round.number for table in open_tables(tournament)] == [2, 2]
    assert tournament.rounds.get(number=2).places.count() == 5


def test_the_draw_that_ends_a_tournament():
    tournament = make_tournament("knockout", 2, started=True)
    decide_round(tournament)
    fail_each_statement(partial(draw_next, tournament_id=tournament.pk, by=tournament.organiser))
    assert list(tournament.entrants.order_by("seed").values_list("final_place", flat=True)) == [1, 2]


def test_a_result():
    tournament = make_tournament("knockout", 2, started=True)
    [table] = open_tables(tournament)
    enter = partial(results.enter, table_id=table.pk, by=tournament.organiser, outcome=by_seed(table))
    fail_each_statement(enter, losing=REVISION)
    assert [(each.place, each.score) for each in table.places.all()] == [(1, 21), (2, 18)]


def test_a_correction_that_annuls_the_final():
    tournament = make_tournament("knockout", 3, rounds_played=2)
    table = tournament.rounds.get(number=1).tables.get()
    fail_each_statement(
        partial(corrections.correct, table_id=table.pk, by=tournament.organiser, outcome=UPSET, replay=True)
    )
    [final] = open_tables(tournament)
    assert [each.entrant.seed for each in final.places.all()] == [1, 3]
    assert (fresh(tournament).status, list(audit.problems())) == ("running", [])


def begin(users):
    """An online knockout, and the resignation that decides its first round."""
    tournament = make_tournament("knockout", users[:3], online=True, rated=True, break_seconds=0)
    advance(tournament.pk)
    match = Match.objects.get()
    for user in users[1:3]:
        seating.get_ready(match_id=match.pk, user_id=user.pk, cut="")
    return tournament, partial(leaving.resign, match_id=match.pk, user_id=users[1].pk)


def test_the_end_of_a_tournaments_match(users):
    _, resign = begin(users)
    # The tournament is made due after the commit. If that is lost, it looks by itself a little later.
    assert fail_each_statement(resign, losing=["tournaments_tournament.due_at"])
    assert Result.objects.count() == 1


def test_taking_a_matchs_result_drawing_and_opening_the_next_match(users):
    tournament, resign = begin(users)
    resign()
    assert fail_each_statement(partial(advance, tournament.pk), in_steps=True, losing=REVISION)
    [final] = open_tables(tournament)
    assert [seat.user for seat in final.match.seated] == [users[0], users[2]]
    assert list(audit.problems()) == []


def test_the_next_of_a_series(users):
    yesterday = timezone.now() - timedelta(days=1)
    last = make_tournament(
        entrants=users[:2], starts_at=yesterday, recurs="weekly", recurs_with_entrants=True
    )
    fail_each_statement(partial(recurrence.publish_next, last.pk))
    assert (fresh(last).recurs, recurrence.latest_of(fresh(last)).entrants.count()) == ("", 2)
