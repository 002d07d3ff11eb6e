"""In a league, an undo waits only for what truly rests on the act."""

from datetime import timedelta

import pytest
from django.utils import timezone

from common.refusals import Refusal
from tests import tables
from tests.tournaments.building import decide_round, fresh, league, open_tables
from tests.tournaments.engine.league.seeds import beat, entrant, meet_online, points, table_of
from tournaments.desk.undo.undoing import undo
from tournaments.engine import control
from tournaments.engine.advance import advance
from tournaments.engine.league.calendar import move_round, postpone
from tournaments.engine.league.state import state_of

pytestmark = pytest.mark.django_db


def take_back(event, act):
    """The first of its kind that stands."""
    entry = event.log.filter(act=act, undone=False).last()
    undo(tournament_id=event.pk, by=event.organiser, entry_id=entry.pk)


def test_results_and_dates_are_undone_in_any_order():
    event = league(5)
    dates, later = list(event.rounds.values()), timezone.now() + timedelta(days=60)
    beat(event, 1, 2)
    move_round(event.rounds.get(number=2).pk, event.organiser, later, with_later=True)
    postpone(table_of(event, 3, 4).pk, event.organiser, later + timedelta(days=90))
    beat(event, 3, 4)
    beat(event, 5, 1)
    for act in ("entered", "calendar_moved", "postponed"):
        take_back(event, act)
    assert points(event) == {1: 0, 2: 0, 3: 1, 4: 0, 5: 1}
    assert (list(event.rounds.values()), table_of(event, 3, 4).postponed_to) == (dates, None)
    assert fresh(event).status == "running"


def test_a_leaver_comes_back_although_others_have_played_since():
    event = league(4)
    control.withdraw(entrant_id=entrant(event, 1), by=event.organiser)
    beat(event, 2, 3)
    take_back(event, "withdrew")
    assert len(open_tables(event)) == 5


@pytest.mark.parametrize(("play_off", "act"), [(0, "finished"), (2, "drawn")])
def test_the_site_does_not_do_again_what_was_undone(play_off, act):
    event = league(3, play_off=play_off)
    decide_round(event)
    advance(event.pk)
    with pytest.raises(Refusal, match="undo"):
        take_back(event, "entered")
    take_back(event, act)
    advance(event.pk)
    assert (fresh(event).status, event.rounds.count()) == ("paused", 3)


def test_the_start_is_undone_unless_a_match_has_begun(users):
    waiting, begun = league(users[:4]), league(users[:4])
    unplayed = meet_online(waiting, 1, 2, deal=False)
    take_back(waiting, "started")
    assert (tables.fresh(unplayed).status, waiting.rounds.count(), fresh(waiting).due_at) == (
        "aborted",
        0,
        None,
    )
    meet_online(begun, 1, 2)
    with pytest.raises(Refusal, match="has begun"):
        take_back(begun, "started")


def test_a_cancelled_league_goes_on_with_its_stopped_match_to_play_again(users):
    event = league(users[:4])
    meet_online(event, 1, 2)
    control.cancel(tournament_id=event.pk, by=event.organiser)
    take_back(event, "cancelled")
    assert fresh(event).status == "running"
    assert state_of(fresh(event), table_of(event, 1, 2).pk).stage == "to_play"
    assert meet_online(event, 1, 2).status == "playing"


def test_a_withdrawal_that_resigned_a_slow_match_stands(users):
    event = league(users[:4])
    meet_online(event, 1, 2)
    control.withdraw(entrant_id=entrant(event, 1), by=event.organiser)
    with pytest.raises(Refusal, match="It ended the match"):
        take_back(event, "withdrew")
