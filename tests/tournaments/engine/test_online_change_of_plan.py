"""Swapping and finishing early, where the tables have matches."""

import pytest

from common.refusals import Refusal
from games.matches.models import Match
from games.matches.play import leaving
from games.ratings.models import Result
from tests.tables import fresh, play_turn
from tests.tournaments import building
from tests.tournaments.desk.pages import at, logged_in, submit
from tests.tournaments.engine.playing import begin, come, match_of
from tournaments.engine import audit, length, reseating
from tournaments.engine.advance import advance

pytestmark = pytest.mark.django_db


@pytest.fixture
def users(make_user):
    return [make_user(name) for name in ("ana", "bea", "carlos", "dani")]


def swap(tournament, *seeds):
    one, other = (tournament.entrants.get(seed=seed).pk for seed in seeds)
    reseating.swap(tournament_id=tournament.pk, by=tournament.organiser, one=one, other=other)


def test_a_swap_makes_new_matches_until_one_has_begun(users):
    ana, _bea, carlos, _dani = users
    tournament = begin(users)
    first = match_of(ana)
    swap(tournament, 3, 4)
    advance(tournament.pk)
    assert fresh(first).status == Match.Status.ABORTED
    assert come(ana, carlos).status == Match.Status.PLAYING
    with pytest.raises(Refusal, match="table 1, whose match has begun"):
        swap(tournament, 3, 4)


def test_finishing_now_counts_a_match_just_ended_and_calls_off_the_rest_unrated(users):
    ana, bea, carlos, dani = users
    tournament = begin(users, rated=True)
    ended, running = come(ana, dani), come(bea, carlos)
    for match in (ended, ended, running, running):
        play_turn(fresh(match))
    leaving.resign(match_id=ended.pk, user_id=ana.pk)
    length.finish_now(tournament_id=tournament.pk, by=tournament.organiser)
    assert fresh(running).status == Match.Status.ABORTED
    assert list(Result.objects.values_list("key", flat=True)) == [ended.pk]
    assert [each.seed for each in tournament.entrants.order_by("final_place")] == [4, 1, 2, 3]
    assert advance(tournament.pk) is None
    assert audit.problem_with(building.fresh(tournament)) is None


def test_finishing_asks_again_if_a_match_that_has_just_ended_changes_the_places(users):
    ana, bea, carlos, dani = users
    tournament = begin(users, "swiss")
    first, second = come(ana, carlos), come(bea, dani)
    leaving.resign(match_id=first.pk, user_id=carlos.pk)
    advance(tournament.pk)
    client = logged_in(tournament.organiser)
    page = client.get(at(tournament, "desk_finish"))
    leaving.resign(match_id=second.pk, user_id=bea.pk)
    assert "The first places would now be: ana, dani" in submit(client, page).text
    assert building.fresh(tournament).status == "running"
