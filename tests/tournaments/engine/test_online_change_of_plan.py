"""Swapping and finishing early, where the tables have matches."""

import pytest

from common.refusals import Refusal
from games.matches.models import Match
from games.matches.play import leaving
from games.ratings.models import Result
from tests.tables import fresh, play_turn
from tests.tournaments import building
from tests.tournaments.engine.test_online_tables import begin, come, match_of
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
