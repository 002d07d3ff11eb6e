"""What a league's entrants and organisers find in their inboxes."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone, translation

from accounts.moderation import blocks
from accounts.notifications.models import Notification
from tests.tournaments.building import league, open_tables
from tests.tournaments.engine.league.sides import AWAY_WIN, HOME_WIN, Meeting, Side, in_hours, told
from tests.tournaments.engine.playing import come
from tournaments.engine import control, log, results
from tournaments.engine.league import calendar, playing, reports, times
from tournaments.engine.results import Outcome
from tournaments.entry import publishing
from tournaments.receivers import tournament_of
from tournaments.tasks import remind_entrants

pytestmark = pytest.mark.django_db

FIRST = "Liga de invierno, matchday 1: "


@pytest.fixture
def meeting(users):
    return Meeting(users[:4])


def kinds(user):
    return sorted(user.notifications.exclude(kind="league_dates").values_list("kind", flat=True))


def test_a_calendar_is_one_notification_each_and_calls_nobody_to_a_table(users):
    league(users[:4], legs=2, started=False, starts_at=in_hours(0.25))
    remind_entrants()
    assert not Notification.objects.exists()

    Meeting(users[:4], legs=2).look()
    assert sorted(Notification.objects.values_list("user", "kind")) == [
        (user.pk, "league_dates") for user in users[:4]
    ]
    assert told(users[0], "league_dates")[0].endswith("The rest of your calendar is ready too.")


def test_a_postponement_and_its_undo_are_told_to_the_two_sides_alone(meeting, users):
    Notification.objects.all().delete()
    calendar.postpone(meeting.table.pk, meeting.league.organiser, until := in_hours(300))
    for deadline in (until, meeting.table.deadline):
        found = Notification.objects.all()
        assert {(each.user, each.due_at) for each in found} == {
            (side.user, deadline) for side in (meeting.home, meeting.away)
        }
        assert told(meeting.home.user, "league_dates")[0].startswith(f"{FIRST}your match has new dates.")
        if deadline == until:
            meeting.undo_last()


def test_moving_the_whole_calendar_is_one_notification_each(meeting, users):
    calendar.move_round(meeting.table.round_id, meeting.league.organiser, in_hours(48), with_later=True)
    assert Notification.objects.count() == 4
    assert told(users[0], "league_dates")[0].endswith("Later matches have moved too.")


def test_a_new_venue_is_told(users):
    made = league(users[:2], started=False)
    publishing.edit(tournament_id=made.pk, by=made.organiser, terms={"venue": "Bar Manolo"})
    assert told(users[0]) == ["“Liga de invierno” has changed. The venue is now: Bar Manolo."]


def test_a_time_is_told_in_the_readers_zone_and_language_until_it_is_answered(users):
    meeting = Meeting(users[:2], starts_at=(first := datetime(timezone.now().year + 1, 3, 2, 19, tzinfo=UTC)))
    home, away = meeting.home.user, meeting.away.user
    times.propose(**meeting.home, at=first)
    with timezone.override("Europe/Madrid"), translation.override("es"):
        assert told(away) == [
            "Liga de invierno, jornada 1: tu rival propone jugar el 2 de marzo a las 20:00."
        ]
    times.decline(**meeting.away)
    assert (told(away), "can't play on March 2" in told(home)[0]) == ([], True)

    times.propose(**meeting.away, at=first)
    times.accept(**meeting.home, at=first)
    assert (told(home), "is agreed for March 2" in told(away)[0]) == ([], True)
    meeting.undo_last()
    assert told(away) == []


def test_an_offer_gives_way_to_a_call_to_the_table_which_goes_when_they_come(meeting):
    home, away = meeting.home.user, meeting.away.user
    playing.offer(**meeting.home, pace="slow")
    playing.decline(**meeting.home)
    assert (kinds(home), kinds(away)) == ([], [])

    playing.offer(**meeting.home, pace="live")
    assert (kinds(home), kinds(away)) == ([], ["league_offer"])
    playing.accept(**meeting.away, pace="live")
    assert told(home) == told(away) == [f"{FIRST}your table is ready."]
    come(home, away)
    meeting.look()
    assert (kinds(home), kinds(away)) == ([], [])


@pytest.mark.parametrize(
    ("reporter", "outcome", "words"),
    [
        ("home", HOME_WIN, "you lost (15\N{EN DASH}21)."),
        ("away", HOME_WIN, "you won (21\N{EN DASH}15)."),
        ("home", Outcome((1, 1)), "reports a draw."),
        ("home", "absent", "you did not come."),
    ],
)
def test_a_report_is_told_from_the_readers_side(meeting, reporter, outcome, words):
    side, other = (meeting.home, meeting.away)[:: 1 if reporter == "home" else -1]
    reports.report(**side, outcome=Outcome((1, 2), absent=(other.id,)) if outcome == "absent" else outcome)
    [text] = told(other.user)
    assert f"{words} It will count unless you object by" in text
    assert told(side.user) == []


def test_a_notification_leads_to_the_page_on_which_to_answer(meeting, client):
    reports.report(**meeting.home, outcome=HOME_WIN)
    client.force_login(meeting.away.user)
    page = client.get(meeting.away.user.notifications.get(kind="league_report").url)
    assert meeting.state.reports[0].mark in page.text


def test_a_block_does_not_hide_a_report(meeting):
    blocks.block(blocker=meeting.away.user, blocked=meeting.home.user)
    reports.report(**meeting.home, outcome=HOME_WIN)
    assert len(told(meeting.away.user)) == 1


@pytest.mark.parametrize("end", ["settled", "taken back", "cancelled"])
def test_a_dispute_reaches_every_organiser_until_it_ends(meeting, users, end):
    meeting.league.co_organisers.add(users[4])
    organisers = [meeting.league.organiser, users[4]]
    reports.report(**meeting.home, outcome=HOME_WIN)
    reports.object_to(**meeting.away)
    assert [kinds(each) for each in organisers] == [["league_dispute"]] * 2
    assert (kinds(meeting.home.user), kinds(meeting.away.user)) == (["league_report"], [])

    if end == "settled":
        results.enter(**meeting.desk, outcome=AWAY_WIN)
    elif end == "taken back":
        reports.take_back(**meeting.home)
    else:
        control.cancel(tournament_id=meeting.league.pk, by=meeting.league.organiser)
    assert not Notification.objects.filter(kind__in=["league_dispute", "league_report"]).exists()


@pytest.mark.parametrize("how", ["confirmed", "stood", "settled"])
def test_a_result_is_told_to_those_who_did_not_give_it_until_it_is_undone(meeting, how):
    reports.report(**meeting.home, outcome=HOME_WIN)
    if how == "confirmed":
        reports.report(**meeting.away, outcome=HOME_WIN)
    elif how == "stood":
        meeting.wait(hours=48)
    else:
        results.enter(**meeting.desk, outcome=AWAY_WIN)
    assert told(meeting.home.user) == [f"{FIRST}your match has its result."]
    assert kinds(meeting.away.user) == ([] if how == "confirmed" else ["league_result"])
    meeting.undo_last()
    assert kinds(meeting.home.user) == kinds(meeting.away.user) == []


def test_the_deadline_is_recalled_once_and_again_for_a_new_one(meeting):
    home = meeting.home.user
    assert timedelta(days=4, hours=22) < meeting.look() < timedelta(days=5, hours=2)
    meeting.wait(days=4, hours=22)
    assert kinds(home) == []
    meeting.wait(hours=4)
    assert kinds(home) == kinds(meeting.away.user) == ["league_deadline"]

    home.notifications.all().delete()
    meeting.look()
    assert kinds(home) == []
    calendar.postpone(meeting.table.pk, meeting.league.organiser, in_hours(72))
    assert kinds(meeting.away.user) == []
    meeting.wait(hours=25)
    assert kinds(home) == ["league_deadline"]


def test_nobody_is_reminded_of_a_match_that_is_reported_or_whose_deadline_passed_in_an_outage(meeting, users):
    reports.report(**meeting.home, outcome=HOME_WIN)
    reports.object_to(**meeting.away)
    meeting.wait(days=6)
    others = set(users[:4]) - {meeting.home.user, meeting.away.user}
    reminders = Notification.objects.filter(kind="league_deadline")
    assert {each.user for each in reminders.all()} == others
    reminders.delete()
    meeting.wait(days=9, site_up=False)
    assert not reminders.exists()


def test_an_agreed_time_is_recalled_in_place_of_the_deadline_until_it_has_passed(meeting):
    home = meeting.home.user
    times.propose(**meeting.away, at=(at := in_hours(6 * 24)))
    times.accept(**meeting.home, at=at)
    meeting.wait(days=5, hours=21)
    assert kinds(home) == []
    meeting.wait(hours=2)
    assert kinds(home) == ["league_soon"]
    meeting.wait(hours=2)  # They are playing.
    assert kinds(home) == ["league_soon"]
    meeting.wait(hours=3)
    assert kinds(home) == ["league_deadline"]


def test_the_play_off_is_called_so_and_not_by_a_matchdays_number(users):
    meeting = Meeting(users[:2], play_off=2)
    results.enter(**meeting.desk, outcome=HOME_WIN)
    meeting.look()
    [final] = open_tables(meeting.league)
    home, away = (Side(final, place.entrant) for place in final.places.all())
    Notification.objects.exclude(kind="league_dates").delete()
    calendar.postpone(final.pk, meeting.league.organiser, in_hours(900))
    for side in (home, away):
        times.propose(**side, at=final.round.starts_at)
        match = playing.offer(**side, pace="live")
    texts = told(home.user, "league_dates", "table_ready")
    assert [text.partition(": ")[0] for text in texts] == ["Liga de invierno, play-off"] * 2
    assert tournament_of(match).stage == "Play-off"

    results.enter(table_id=final.pk, by=meeting.league.organiser, outcome=HOME_WIN)
    assert told(home.user, "league_result") == ["Liga de invierno, play-off: your match has its result."]
    logged = meeting.league.log.filter(act__in=["entered", "postponed", "time_agreed", "decided"])
    stages = [log.wording(each).partition(": ")[0] for each in logged.order_by("pk")]
    assert stages == ["Matchday 1", "Play-off", "Play-off", "Play-off"]
