"""Agreeing on when to play."""

import pytest

from common.refusals import Refusal
from tests.tournaments.engine.league.sides import HOME_WIN, Meeting, in_hours
from tournaments.engine.league import calendar, reports, times

pytestmark = pytest.mark.django_db


@pytest.fixture
def meeting():
    return Meeting()


def test_only_the_other_side_can_accept_and_an_organiser_can_undo_it(meeting):
    at = in_hours(30)
    times.propose(**meeting.home, at=at)
    times.propose(**meeting.home, at=at)
    with pytest.raises(Refusal, match="no longer proposed"):
        times.accept(**meeting.home, at=at)
    assert (meeting.state.proposal, meeting.state.agreed_at) == ((meeting.home.id, at), None)

    for _tap in range(2):
        times.accept(**meeting.away, at=at)
    assert (meeting.state.proposal, meeting.state.agreed_at) == (None, at)
    meeting.undo_last()
    assert (meeting.state.proposal, meeting.state.agreed_at) == (None, None)


def test_two_that_propose_the_same_time_agree(meeting):
    at = in_hours(30)
    times.propose(**meeting.home, at=at)
    times.propose(**meeting.away, at=at)
    assert meeting.state.agreed_at == at


def test_an_agreed_time_stands_until_another_is_accepted(meeting):
    first, second, third = map(in_hours, (30, 40, 50))
    times.propose(**meeting.home, at=first)
    times.accept(**meeting.away, at=first)
    times.propose(**meeting.away, at=second)
    times.propose(**meeting.away, at=third)
    with pytest.raises(Refusal, match="no longer proposed"):
        times.accept(**meeting.home, at=second)
    times.decline(**meeting.home)
    assert (meeting.state.proposal, meeting.state.agreed_at) == (None, first)


def test_a_time_lies_between_now_and_the_deadline(meeting):
    with pytest.raises(Refusal, match="has passed"):
        times.propose(**meeting.home, at=in_hours(-1))
    late = in_hours(24 * 9)
    with pytest.raises(Refusal, match="ask an organiser"):
        times.propose(**meeting.home, at=late)
    calendar.postpone(meeting.table.pk, meeting.league.organiser, in_hours(24 * 10))
    times.propose(**meeting.home, at=late)
    meeting.undo_last()
    with pytest.raises(Refusal, match="ask an organiser"):
        times.accept(**meeting.away, at=late)


def test_a_proposal_goes_once_its_time_has_passed_or_a_result_is_reported(meeting):
    times.propose(**meeting.home, at=in_hours(1))
    meeting.wait(hours=2)
    assert meeting.state.proposal is None

    times.propose(**meeting.home, at=in_hours(1))
    reports.report(**meeting.away, outcome=HOME_WIN)
    with pytest.raises(Refusal, match="has been reported"):
        times.propose(**meeting.home, at=in_hours(2))
    reports.take_back(**meeting.away)
    assert meeting.state.proposal is None
