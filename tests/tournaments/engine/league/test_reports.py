"""A result with real cards: reported, confirmed, disputed, or left to stand."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from common.refusals import Refusal
from games.matches.timing import downtime
from tests.tournaments.building import league, make_tournament, open_tables
from tests.tournaments.engine.league.sides import AWAY_WIN, HOME_WIN, Meeting, told
from tournaments.desk import reports as slips
from tournaments.engine import audit, control, corrections, log, results
from tournaments.engine.league import acting, reports
from tournaments.engine.league.state import for_states, states_of
from tournaments.engine.results import Outcome
from tournaments.models import Table

pytestmark = pytest.mark.django_db

WON = [(1, 21), (2, 15)]


@pytest.fixture
def meeting():
    """Nobody has an account, and the home side has reported its win."""
    made = Meeting()
    reports.report(**made.home, outcome=HOME_WIN)
    return made


def confirm(meeting):
    reports.confirm(**meeting.away, mark=meeting.state.report_by(meeting.home.id).mark)


def test_a_report_counts_once_the_other_side_confirms_it(meeting):
    state = meeting.state
    assert (state.stage, meeting.result) == ("reported", [])
    assert state.may(meeting.home.id) == {"report", "take_back"}
    assert state.may(meeting.away.id) == {"report", "confirm", "object"}
    with pytest.raises(Refusal):
        reports.confirm(**meeting.home, mark=state.reports[0].mark)

    for _tap in range(2):
        reports.confirm(**meeting.away, mark=state.reports[0].mark)
    assert (meeting.result, meeting.state.may(meeting.away.id)) == (WON, set())
    home, away = (place.entrant for place in meeting.table.places.all())
    assert [log.wording(each) for each in meeting.league.log.filter(act="confirmed")] == [
        f"Matchday 1: {home} beat {away} (21\N{EN DASH}15). {home} reported it, and {away} confirmed it."
    ]
    assert audit.problems() == []


@pytest.mark.parametrize("same", [HOME_WIN, Outcome([1, 2], [21, 15]), Outcome((1, 2))])
def test_two_sides_that_report_the_same_agree(meeting, same):
    for _tap in range(2):
        reports.report(**meeting.away, outcome=same)
    assert meeting.result == WON


def test_scores_that_the_other_side_never_saw_do_not_count():
    meeting = Meeting()
    reports.report(**meeting.away, outcome=Outcome((1, 2)))
    reports.report(**meeting.home, outcome=Outcome((1, 2), (99, 0)))
    assert meeting.result == [(1, None), (2, None)]


def test_nobody_confirms_a_report_that_changed_since_they_saw_it(meeting):
    seen = meeting.state.reports[0].mark
    reports.report(**meeting.home, outcome=Outcome((1, 2), (21, 0)))
    with pytest.raises(Refusal, match="changed their report"):
        reports.confirm(**meeting.away, mark=seen)
    assert meeting.result == []


def test_it_stands_when_its_time_is_up_and_the_league_sleeps_until_then(meeting):
    assert timedelta(hours=47, minutes=59) < meeting.look() <= timedelta(hours=48)
    meeting.wait(hours=47)
    reports.report(**meeting.home, outcome=HOME_WIN)  # The same again does not restart its time.
    assert meeting.result == []
    assert meeting.wait(hours=1) is None
    assert (meeting.result, meeting.league.log.first().act) == (WON, "stood")
    assert audit.problems() == []


def test_a_changed_report_gives_the_whole_time_again(meeting):
    meeting.wait(hours=47)
    reports.report(**meeting.home, outcome=Outcome((1, 2), (21, 0)))
    meeting.wait(hours=47)
    assert meeting.result == []


def test_the_time_of_an_early_report_runs_from_its_matchday():
    meeting = Meeting(index=-1, confirm_hours=24)
    reports.report(**meeting.home, outcome=HOME_WIN)
    assert meeting.state.stands_at == meeting.table.round.starts_at + timedelta(hours=24)


def test_an_outage_is_not_taken_from_the_time_to_object(meeting):
    meeting.wait(hours=40)
    meeting.wait(hours=20, site_up=False)  # The worker is back before any heartbeat.
    downtime.beat("web")
    assert timedelta(hours=7, minutes=59) < meeting.look() < timedelta(hours=8, minutes=1)
    assert meeting.result == []
    meeting.wait(hours=8, minutes=1)
    assert meeting.result == WON


def test_nothing_stands_during_a_pause(meeting):
    running = {"tournament_id": meeting.league.pk, "by": meeting.league.organiser}
    control.pause(**running)
    meeting.wait(days=3)
    assert (meeting.result, "object" in meeting.state.may(meeting.away.id)) == ([], True)
    control.resume(**running)
    meeting.look()
    assert meeting.result == WON


@pytest.mark.parametrize("other", [None, AWAY_WIN, Outcome((1, 2), (21, 20))])
def test_a_dispute_never_stands_and_the_desk_settles_it(meeting, other):
    for _tap in range(2):
        reports.report(**meeting.away, outcome=other) if other else reports.object_to(**meeting.away)
    meeting.wait(days=30)
    assert (meeting.state.stage, meeting.state.is_overdue, meeting.result) == ("disputed", True, [])
    results.enter(**meeting.desk, outcome=AWAY_WIN)
    assert (meeting.state.stage, meeting.result) == ("decided", [(2, 15), (1, 21)])


def test_a_side_can_give_in(meeting):
    reports.report(**meeting.away, outcome=AWAY_WIN)
    confirm(meeting)
    assert (meeting.result, meeting.table.reports.count()) == (WON, 1)


def test_sending_a_report_again_does_not_get_it_past_an_objection(meeting):
    reports.object_to(**meeting.away)
    reports.take_back(**meeting.home)
    assert meeting.state.stage == "to_play"
    reports.report(**meeting.home, outcome=HOME_WIN)
    meeting.wait(days=30)
    assert (meeting.state.stage, meeting.state.stands_at, meeting.result) == ("reported", None, [])


def test_a_report_that_is_taken_back_does_not_stand(meeting):
    reports.take_back(**meeting.away)  # which has none
    assert meeting.state.stage == "reported"
    reports.take_back(**meeting.home)
    meeting.wait(days=3)
    assert (meeting.state.stage, meeting.result) == ("to_play", [])


def test_a_slip_that_says_otherwise_is_a_dispute_after_which_nothing_stands_by_itself(meeting):
    """Or a side could dispute its own report, to keep the other from objecting, and then relent."""
    organiser = meeting.league.organiser
    for _tap in range(2):
        slips.send(table=meeting.table, sender="a phone", outcome=AWAY_WIN)
    assert len(told(organiser, "league_dispute")) == 1
    assert meeting.wait(days=3) is None
    assert (meeting.state.stage, meeting.result) == ("disputed", [])

    slips.send(table=meeting.table, sender="a phone", outcome=HOME_WIN)
    meeting.wait(days=3)
    assert (meeting.state.stage, meeting.result, told(organiser, "league_dispute")) == ("reported", [], [])
    confirm(meeting)
    assert meeting.result == WON


def test_a_slip_that_agrees_lets_it_stand(meeting):
    slips.send(table=meeting.table, sender="a phone", outcome=HOME_WIN)
    meeting.wait(days=3)
    assert (meeting.result, told(meeting.league.organiser, "league_dispute")) == (WON, [])


def test_the_word_of_a_disqualified_side_never_stands_by_itself(meeting):
    control.disqualify(entrant_id=meeting.home.id, by=meeting.league.organiser)
    meeting.wait(days=3)
    reports.report(**meeting.home, outcome=Outcome((1, 2), (21, 0)))
    meeting.wait(days=3)
    assert (meeting.state.stands_at, meeting.result) == (None, [])


@pytest.mark.parametrize("how", ["undo", "clear"])
def test_a_result_that_an_organiser_takes_away_does_not_come_back_by_itself(meeting, how):
    meeting.wait(days=3)
    meeting.undo_last() if how == "undo" else corrections.clear(**meeting.desk)
    meeting.wait(days=3)
    assert (meeting.state.stage, meeting.result) == ("reported", [])
    confirm(meeting)
    assert meeting.result == WON


def test_no_side_can_change_a_result_that_counts(meeting):
    mark = meeting.state.reports[0].mark
    results.enter(**meeting.desk, outcome=AWAY_WIN)
    for act in (
        lambda: reports.report(**meeting.home, outcome=HOME_WIN),
        lambda: reports.confirm(**meeting.away, mark=mark),
        lambda: reports.object_to(**meeting.away),
        lambda: reports.take_back(**meeting.home),
    ):
        with pytest.raises(Refusal, match="already has its result"):
            act()
    assert meeting.result == [(2, 15), (1, 21)]


@pytest.mark.parametrize(
    "bad", [Outcome((1,)), Outcome((1, 3)), Outcome((1, 2), (21, -1)), Outcome((1, 2), None, (0,))]
)
def test_a_bad_result_is_refused_and_the_earlier_report_stays(meeting, bad):
    with pytest.raises(Refusal) as refused:
        reports.report(**meeting.home, outcome=bad)
    assert (refused.value.code, [each.outcome for each in meeting.state.reports]) == (
        "bad_result",
        [HOME_WIN],
    )


def test_a_side_reaches_only_its_own_tables_in_a_league_that_is_under_way(meeting):
    [evening, *_] = open_tables(make_tournament(started=True))
    others = open_tables(meeting.league)[1]
    for table, entrant in [(others, meeting.home.id), (evening, evening.places.first().entrant_id)]:
        with pytest.raises(Refusal, match="not in your calendar"):
            reports.report(table_id=table.pk, entrant_id=entrant, outcome=HOME_WIN)
    assert meeting.state.may(others.places.first().entrant_id) == set()

    control.cancel(tournament_id=meeting.league.pk, by=meeting.league.organiser)
    with pytest.raises(Refusal, match="cancelled"):
        reports.report(**meeting.away, outcome=HOME_WIN)
    assert meeting.state.stage == "unplayed"


def test_the_limit_stops_one_side_and_leaves_the_other_free_to_answer(meeting):
    for score in range(acting.ASKING.limit - 1):
        reports.report(**meeting.home, outcome=Outcome((1, 2), (30, score)))
    with pytest.raises(Refusal, match="up to 20"):
        reports.report(**meeting.home, outcome=HOME_WIN)
    reports.report(**meeting.away, outcome=AWAY_WIN)
    assert meeting.state.stage == "disputed"


def test_the_states_of_any_number_of_tables_take_the_same_queries(make_user):
    downtime.heartbeats()
    counts = set()
    for size in (2, 6):
        made = league([make_user() for _ in range(size)])
        with CaptureQueriesContext(connection) as queries:
            states_of(made, for_states(Table.objects.filter(round__tournament=made)))
        counts.add(len(queries))
    assert counts == {7}
