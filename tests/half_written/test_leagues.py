from functools import partial

import pytest
from django.core.cache import cache

from games.matches.models import Match
from tests.half_written.trial import fail_each_statement
from tests.tournaments.engine.league.sides import HOME_WIN, Meeting
from tournaments.engine.league import playing, reports


@pytest.fixture
def meeting(users):
    return Meeting(users)


def test_a_report_and_its_notification(meeting):
    def report():
        cache.clear()  # or so many tries would be over the limit
        reports.report(**meeting.home, outcome=HOME_WIN)

    fail_each_statement(report)
    assert meeting.away.user.notifications.filter(kind="league_report").exists()


def test_the_match_that_two_sides_agree_on(meeting):
    playing.offer(**meeting.home, pace="slow")
    fail_each_statement(partial(playing.accept, **meeting.away, pace="slow"))
    assert meeting.state.match == Match.objects.get()
