"""A league's table played online, live or slow."""

from datetime import timedelta

import pytest
from django.db.models import F

from common.refusals import Refusal
from games.matches.models import Heartbeats, Match
from games.matches.play import leaving
from games.matches.play.finish import abort
from games.matches.play.timeouts import sweep
from games.matches.timing import downtime
from games.ratings.models import Result
from games.web.matchmaking.models import Lapse
from tests import tables
from tests.tournaments.engine.league.sides import AWAY_WIN, HOME_WIN, Meeting
from tests.tournaments.engine.playing import begin, come
from tournaments.engine import audit, control, corrections, results
from tournaments.engine.league import playing, reports
from tournaments.engine.matches.rulings import for_the_pages_of

pytestmark = pytest.mark.django_db

PACES = pytest.mark.parametrize("pace", ["live", "slow"])
WALKOVER = "loses by walkover", "even before the deal"


@pytest.fixture
def meeting(users):
    return Meeting(users[:4], options={"target": 1})


def agree(meeting, pace="live"):
    playing.offer(**meeting.home, pace=pace)
    return playing.accept(**meeting.away, pace=pace)


def deal(meeting, pace="live"):
    agree(meeting, pace)
    return come(*meeting.home.users, *meeting.away.users)


@PACES
def test_its_result_counts_by_itself(meeting, pace):
    match = deal(meeting, pace)
    assert (match.pace, meeting.state.stage, meeting.state.may(meeting.home.id)) == (pace, "playing", set())
    with pytest.raises(Refusal, match="being played online"):
        reports.report(**meeting.home, outcome=HOME_WIN)

    match = tables.play_out(match)
    meeting.look()
    seats = (match.seat_of(side.user.pk) for side in (meeting.home, meeting.away))
    assert meeting.result == [(seat.place, seat.score) for seat in seats]
    assert (meeting.state.match, audit.problems(), Result.objects.count()) == (match, [], 0)


def test_partners_sit_opposite_each_other(make_user):
    pairs = [(make_user(), make_user()) for _ in range(2)]
    meeting = Meeting(pairs, options={"seats": 4, "teams": True})
    match = agree(meeting)
    seated = [[match.chairs[number].user for number in side] for side in match.sides]
    assert seated == [meeting.home.users, meeting.away.users]


def test_there_is_no_table_until_both_want_the_same(meeting):
    for _tap in range(2):
        assert playing.offer(**meeting.home, pace="live") is None
    for side, pace in [(meeting.home, "live"), (meeting.away, "slow")]:
        with pytest.raises(Refusal, match="no longer stands"):
            playing.accept(**side, pace=pace)
    assert playing.offer(**meeting.away, pace="slow") is None
    assert not Match.objects.exists()

    match = playing.offer(**meeting.home, pace="slow")
    assert playing.offer(**meeting.home, pace="slow") == playing.accept(**meeting.away, pace="slow") == match
    assert Match.objects.get() == match


@pytest.mark.parametrize("end", ["declined", "taken back", "lapsed"])
def test_an_offer_that_is_gone_cannot_be_accepted(meeting, end):
    playing.offer(**meeting.home, pace="live")
    if end == "lapsed":
        meeting.wait(minutes=15)
    else:
        playing.decline(**meeting.away if end == "declined" else meeting.home)
    with pytest.raises(Refusal, match="no longer stands"):
        playing.accept(**meeting.away, pace="live")


def test_an_offer_of_a_slow_match_waits_and_owes_nothing_to_earlier_outages(users):
    meeting = Meeting(users[:2], slow_days=3)
    playing.offer(**meeting.home, pace="slow")
    meeting.wait(days=5)
    Heartbeats.objects.update(downtime=F("downtime") + timedelta(days=2))
    match = playing.accept(**meeting.away, pace="slow")
    assert (match.clock.days, match.credited) == (3, downtime.heartbeats().downtime)
    assert abs(match.deadline - match.created_at - timedelta(days=3)) < timedelta(minutes=1)


def test_it_takes_accounts_a_clock_and_a_league_that_is_running(users):
    with pytest.raises(Refusal, match="needs an account"):
        playing.offer(**Meeting([users[0], "Paco"]).home, pace="live")
    meeting = Meeting(users[1:3])
    with pytest.raises(Refusal, match="live match or one by turns"):
        playing.offer(**meeting.home, pace="none")
    playing.offer(**meeting.home, pace="slow")
    control.pause(tournament_id=meeting.league.pk, by=meeting.league.organiser)
    with pytest.raises(Refusal, match="paused"):
        playing.accept(**meeting.away, pace="slow")


@PACES
@pytest.mark.parametrize("how", ["stays away", "resigns", "staff"])
def test_a_match_that_is_never_dealt_costs_nobody_anything(users, pace, how):
    meeting = Meeting(users[:2], rated=True)
    match = agree(meeting, pace)
    come(meeting.away.user)
    if how == "stays away":
        tables.let_time_pass(86400 if pace == "slow" else playing.TIME_TO_SIT_DOWN.total_seconds())
        sweep()
    elif how == "resigns":
        tables.let_time_pass(280)
        leaving.resign(match_id=match.pk, user_id=meeting.home.user.pk)
    else:
        abort(match_id=match.pk, cause=Match.Cause.STAFF)
    match = tables.fresh(match)
    assert (match.status, match.is_walkover, Lapse.objects.count()) == ("aborted", False, 0)
    assert (meeting.state.stage, meeting.state.match) == ("to_play", None)

    assert agree(meeting, pace) != match
    assert meeting.result == []


def test_only_an_evenings_table_warns_of_a_walkover(meeting, make_user, client):
    begin([make_user(), make_user()])
    evening = Match.objects.get()
    for match, warns in [(evening, True), (agree(meeting), False)]:
        page = client.get(match.get_absolute_url(), headers={"accept-language": "en"}).text
        assert [words in page for words in WALKOVER] == [warns] * 2
    assert "Matchday 1" in page


@PACES
def test_a_rated_league_rates_it_and_to_resign_after_the_deal_is_to_lose(users, pace):
    meeting = Meeting(users[:4], rated=True, options={"target": 11})
    match = deal(meeting, pace)
    leaving.resign(match_id=match.pk, user_id=meeting.home.user.pk)
    meeting.look()
    assert ([place for place, _score in meeting.result], Result.objects.get().key) == ([2, 1], match.pk)


def test_it_is_not_rated_with_a_guest_or_with_a_target_that_slow_ratings_lack(users, make_user):
    assert not agree(Meeting([users[0], make_user(is_guest=True)], rated=True)).ranked
    assert not agree(Meeting(users[1:3], rated=True, options={"target": 21}), "slow").ranked


@pytest.mark.parametrize("where", ["ranked match", "evening"])
def test_nobody_is_seated_live_while_they_play_elsewhere(meeting, users, where):
    busy = [meeting.home.user, users[4]]
    tables.start_match(busy, ranked=True) if where == "ranked match" else begin(busy)
    with pytest.raises(Refusal, match=f"{busy[0]} is in another match"):
        agree(meeting)
    assert agree(meeting, "slow").status == "starting"


def test_an_organisers_result_stops_the_match_and_its_page_says_who_decided(meeting):
    match = deal(meeting, "slow")
    results.enter(**meeting.desk, outcome=AWAY_WIN)
    match = tables.fresh(match)
    assert (match.status, audit.problems()) == ("aborted", [])
    assert f"{meeting.league.organiser} stopped the match" in for_the_pages_of([match])[match.pk].text


def test_a_corrected_match_shows_both_results(meeting):
    match = deal(meeting)
    leaving.resign(match_id=match.pk, user_id=meeting.home.user.pk)
    corrections.correct(**meeting.desk, outcome=HOME_WIN)
    assert "The match keeps its own" in for_the_pages_of([tables.fresh(match)])[match.pk].text
    assert (meeting.result, audit.problems()) == ([(1, 21), (2, 15)], [])


@pytest.mark.parametrize(("pace", "seconds"), [("live", 60), ("slow", 3600)])
def test_a_match_in_play_is_looked_at_seldom(meeting, pace, seconds):
    deal(meeting, pace)
    assert seconds - 30 < meeting.look().total_seconds() <= seconds
