"""A league's dates: how they are first given, and how they move."""

from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from common.refusals import Refusal
from tests.tournaments.building import by_seed, fresh, league, make_tournament, open_tables
from tournaments.engine import log, results
from tournaments.engine.league.calendar import move_round, postpone
from tournaments.engine.league.dates import matchdays
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db

MADRID = ZoneInfo("Europe/Madrid")
DAY = timedelta(days=1)


def first_four(start, zone="Europe/Madrid", **terms):
    start = datetime.fromisoformat(start).replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
    days = islice(matchdays(Tournament(starts_at=start, time_zone=zone, **terms)), 4)
    return [f"{day.starts_at.astimezone(ZoneInfo(zone)):%d/%m %H:%M}" for day in days]


def days_from_the_start(event):
    """Each matchday's start and deadline."""
    first = event.starts_at.astimezone(MADRID)
    dates = event.rounds.values_list("starts_at", "ends_at")
    return [tuple((each.astimezone(MADRID) - first) / DAY for each in both) for both in dates]


def day(event, number):
    return event.starts_at.astimezone(MADRID) + number * DAY


@pytest.mark.parametrize(
    ("start", "terms", "expected"),
    [
        ("2027-03-19 20:30", {}, ["19/03 20:30", "26/03 20:30", "02/04 20:30", "09/04 20:30"]),
        (
            "2027-10-15 20:30",
            {"rhythm_days": 14},
            ["15/10 20:30", "29/10 20:30", "12/11 20:30", "26/11 20:30"],
        ),
        # An hour that does not exist moves that matchday alone.
        ("2027-03-21 02:30", {}, ["21/03 02:30", "28/03 03:30", "04/04 02:30", "11/04 02:30"]),
        (
            "2027-12-17 20:30",
            {"holidays": [["2027-12-24", "2027-12-31"], ["2028-01-14", "2028-01-14"]]},
            ["17/12 20:30", "07/01 20:30", "21/01 20:30", "28/01 20:30"],
        ),
        # In UTC, it is the 17th by then.
        (
            "2027-09-09 21:00",
            {"zone": "America/Mexico_City", "holidays": [["2027-09-16", "2027-09-16"]]},
            ["09/09 21:00", "23/09 21:00", "30/09 21:00", "07/10 21:00"],
        ),
    ],
)
def test_matchdays_keep_their_time_of_day_and_skip_holidays(start, terms, expected):
    assert first_four(start, **terms) == expected


def test_the_start_draws_and_dates_every_matchday():
    holiday = (timezone.localtime() + 14 * DAY).date().isoformat()
    event = league(4, legs=2, holidays=[[holiday, holiday]])
    assert days_from_the_start(event) == [(0, 7), (7, 21), (21, 28), (28, 35), (35, 42), (42, 49)]
    meetings = [tuple(table.places.values_list("entrant__seed", flat=True)) for table in open_tables(event)]
    assert sorted(meetings) == [(home, away) for home in range(1, 5) for away in range(1, 5) if home != away]


def test_one_matchday_moves_alone_even_past_the_next():
    event = league(4)
    move_round(event.rounds.get(number=2).pk, event.organiser, day(event, 16))
    assert days_from_the_start(event) == [(0, 7), (16, 23), (14, 21)]
    assert log.wording(event.log.first()).startswith("Matchday 2 was moved to ")


def test_later_matchdays_follow_and_still_skip_holidays():
    holiday = (timezone.localtime() + 16 * DAY).date().isoformat()
    event = league(4, holidays=[[holiday, holiday]])
    move_round(event.rounds.get(number=2).pk, event.organiser, day(event, 9), with_later=True)
    assert days_from_the_start(event) == [(0, 7), (9, 23), (23, 30)]


def test_the_league_starts_when_its_first_matchday_does():
    event = league(4)
    move_round(event.rounds.first().pk, event.organiser, day(event, 2))
    assert fresh(event).starts_at == day(event, 2)


def test_a_postponed_table_never_has_less_time_than_its_matchday():
    event = league(4)
    soon, late = open_tables(event)[:2]
    postpone(soon.pk, event.organiser, day(event, 8))
    postpone(late.pk, event.organiser, day(event, 30))
    move_round(soon.round_id, event.organiser, day(event, 3))
    assert [table.deadline for table in open_tables(event)[:2]] == [day(event, 10), day(event, 30)]


def test_a_second_tap_logs_nothing():
    event = league(4)
    table = open_tables(event)[0]
    for _tap in range(2):
        move_round(table.round_id, event.organiser, day(event, 1), with_later=True)
        postpone(table.pk, event.organiser, day(event, 20))
    assert [entry.act for entry in event.log.all()] == ["postponed", "calendar_moved", "started"]


def test_what_cannot_be_moved(make_user):
    event, evening = league(4), make_tournament(started=True)
    by, (played, table, *_rest) = event.organiser, open_tables(event)
    results.enter(table_id=played.pk, by=by, outcome=by_seed(played))
    for why, act, *arguments in [
        ("already has a result", postpone, played.pk, by, day(event, 9)),
        ("has passed", postpone, table.pk, by, day(event, -1)),
        ("within 2 years", postpone, table.pk, by, datetime(9999, 12, 31, tzinfo=UTC)),
        ("within 2 years", move_round, table.round_id, by, datetime(27, 1, 1, tzinfo=UTC)),
        ("Only its organisers", postpone, table.pk, make_user(), day(event, 9)),
        ("Only its organisers", move_round, table.round_id, make_user(), day(event, 9)),
        ("Only a league", move_round, evening.rounds.get().pk, evening.organiser, day(event, 9)),
        ("no longer in the calendar", move_round, 0, by, day(event, 9)),
    ]:
        with pytest.raises(Refusal, match=why):
            act(*arguments)
    assert days_from_the_start(event) == [(0, 7), (7, 14), (14, 21)]
