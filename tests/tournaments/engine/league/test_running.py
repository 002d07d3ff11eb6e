"""A league from its start to its end: results in any order, leavers, corrections and the play-off."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from common.refusals import Refusal
from games.matches.models import Match
from tests import tables
from tests.tournaments.building import decide_round, fresh, league, open_tables
from tests.tournaments.engine.league.seeds import beat, entrant, meet_online, points, table_of
from tournaments.engine import audit, control, corrections, length, reseating, results
from tournaments.engine.advance import advance
from tournaments.engine.export import export_of
from tournaments.engine.league import reports
from tournaments.engine.league.calendar import MAX_LEAGUE_ENTRANTS, postpone
from tournaments.engine.results import Outcome
from tournaments.models import Place, Table

pytestmark = pytest.mark.django_db

WEEK = timedelta(days=7)


def final_order(event):
    return list(event.entrants.order_by("final_place").values_list("seed", flat=True))


def play_all(event):
    decide_round(event)
    advance(event.pk)


def test_it_sleeps_while_nothing_is_due():
    tables.let_time_pass(0)  # The site has had a heartbeat.
    event = league(4)
    assert event.due_at
    assert (advance(event.pk), fresh(event).due_at) == (None, None)
    assert fresh(event).revision == event.revision


def test_it_wakes_when_a_report_is_to_stand():
    event = league(4, confirm_hours=48)
    table = open_tables(event)[0]
    reports.report(table_id=table.pk, entrant_id=table.places.first().entrant_id, outcome=Outcome((1, 2)))
    assert advance(event.pk) - timezone.now() == pytest.approx(timedelta(hours=48), abs=timedelta(minutes=1))


def test_only_its_end_waits_for_a_postponed_match():
    event = league(4)
    postpone(table_of(event, 1, 4).pk, event.organiser, timezone.now() + 5 * WEEK)
    for winner, loser in [(1, 2), (3, 4), (1, 3), (2, 4), (2, 3)]:
        beat(event, winner, loser)
        advance(event.pk)
    assert (fresh(event).status, points(event)) == ("running", {1: 2, 2: 2, 3: 1, 4: 0})
    beat(event, 1, 4)
    assert advance(event.pk) is None
    assert (fresh(event).status, final_order(event)) == ("finished", [1, 2, 3, 4])


def test_the_play_off_is_drawn_and_dated_in_the_league_s_rhythm():
    event = league(6, play_off=4)
    play_all(event)
    assert open_tables(event) == [table_of(event, 1, 4, 6), table_of(event, 2, 3, 6)]
    play_all(event)
    last_matchday, semi_finals, final = event.rounds.filter(number__gte=5)
    assert (semi_finals.starts_at, final.starts_at) == (last_matchday.ends_at, semi_finals.ends_at)
    beat(event, 2, 1, 7)
    advance(event.pk)
    assert final_order(event) == [2, 1, 3, 4, 5, 6]
    assert audit.problems() == []


def test_a_play_off_that_is_drawn_late_is_not_overdue():
    event = league(3, play_off=2, starts_at=timezone.now() - 10.5 * WEEK)
    play_all(event)
    assert timezone.now() < event.rounds.last().starts_at < timezone.now() + WEEK


def test_a_paused_league_draws_nothing_until_it_is_resumed():
    event = league(3, play_off=2)
    control.pause(tournament_id=event.pk, by=event.organiser)
    play_all(event)
    assert (event.rounds.count(), fresh(event).due_at) == (3, None)
    control.resume(tournament_id=event.pk, by=event.organiser)
    assert fresh(event).due_at
    advance(event.pk)
    assert event.rounds.count() == 4


@pytest.mark.parametrize(
    ("beaten", "expected"),
    [([2], {1: 0, 2: 0, 3: 0, 4: 0, 5: 0}), ([2, 3], {1: 2, 2: 0, 3: 0, 4: 1, 5: 1})],
)
def test_a_leaver_s_results_stand_from_half_of_their_matches(beaten, expected):
    event = league(5)
    for loser in beaten:
        beat(event, 1, loser)
    control.withdraw(entrant_id=entrant(event, 1), by=event.organiser)
    assert points(event) == expected
    assert len(open_tables(event)) == 6
    play_all(event)
    assert (fresh(event).status, audit.problems()) == ("finished", [])


def test_a_leaver_s_reported_match_is_still_theirs():
    event = league(4)
    table = table_of(event, 1, 4)
    reports.report(table_id=table.pk, entrant_id=entrant(event, 1), outcome=Outcome((1, 2)))
    control.withdraw(entrant_id=entrant(event, 1), by=event.organiser)
    assert table in open_tables(event)


@pytest.mark.parametrize(
    ("leave", "ended_as"), [(control.withdraw, "finished"), (control.disqualify, "aborted")]
)
def test_a_leaver_loses_each_online_match_whether_or_not_it_has_begun(users, leave, ended_as):
    event = league(users[:4])
    begun, waiting = meet_online(event, 1, 2), meet_online(event, 1, 3, deal=False)
    leave(entrant_id=entrant(event, 1), by=event.organiser)
    assert (tables.fresh(begun).status, tables.fresh(waiting).status) == (ended_as, "aborted")
    own = Place.objects.filter(entrant__seed=1)
    assert [own.get(table=table_of(event, 1, other)).absent for other in (2, 3, 4)] == [False, True, True]
    assert set(own.values_list("place", flat=True)) == {2}
    assert audit.problems() == []


def test_cancelling_calls_off_its_matches(users):
    event = league(users[:4])
    meet_online(event, 1, 2)
    control.cancel(tournament_id=event.pk, by=event.organiser)
    assert (Match.objects.get().status, advance(event.pk)) == ("aborted", None)


def test_finishing_now_keeps_what_was_played_on_any_matchday():
    event = league(4, play_off=2)
    last = open_tables(event)[-1]
    winner, loser = last.places.values_list("entrant__seed", flat=True)
    beat(event, winner, loser)
    length.finish_now(tournament_id=event.pk, by=event.organiser)
    assert (list(Table.objects.all()), final_order(event)[:2]) == ([last], [winner, loser])
    corrections.correct(table_id=last.pk, by=event.organiser, outcome=Outcome((2, 1)))
    assert (final_order(event)[:2], audit.problems()) == ([loser, winner], [])


def test_finishing_now_keeps_a_walkover_that_is_its_matchday_s_only_result():
    event = league(4)
    beat(event, 1, 4)
    last = open_tables(event)[-1]
    _home, away = last.places.all()
    results.enter(table_id=last.pk, by=event.organiser, outcome=Outcome((1, 2), absent=[away.entrant_id]))
    before = points(event)
    length.finish_now(tournament_id=event.pk, by=event.organiser)
    assert (points(event), sum(before.values())) == (before, 2)


def test_correcting_and_clearing_leave_other_matchdays_alone():
    event = league(5)
    play_all(event)
    first = Table.objects.get(round__number=1, number=1)
    others = Place.objects.exclude(table=first).values()
    before = list(others.all())
    corrections.correct(table_id=first.pk, by=event.organiser, outcome=Outcome((1, 1)))
    corrections.clear(table_id=first.pk, by=event.organiser)
    assert list(others.all()) == before
    assert (fresh(event).status, open_tables(event)) == ("running", [first])


def test_clearing_a_league_result_takes_back_the_play_off_unless_that_has_begun():
    event = league(4, play_off=4)
    play_all(event)
    clear = {"table_id": table_of(event, 1, 2).pk, "by": event.organiser}
    semi_final = beat(event, 1, 4, 4)
    with pytest.raises(Refusal, match="has been played since"):
        corrections.clear(**clear)
    corrections.clear(table_id=semi_final.pk, by=event.organiser)
    corrections.clear(**clear)
    assert (event.rounds.count(), open_tables(event)) == (3, [table_of(event, 1, 2)])


def test_a_correction_that_changes_an_overdue_final_gives_it_time():
    event = league(3, play_off=2)
    play_all(event)
    event.rounds.filter(number=4).update(starts_at=timezone.now() - 2 * WEEK, ends_at=timezone.now() - WEEK)
    table = table_of(event, 2, 3)
    turned = Outcome([3 - place.place for place in table.places.all()])
    corrections.correct(table_id=table.pk, by=event.organiser, outcome=turned)
    assert open_tables(event) == [table_of(event, 1, 3, 4)]
    assert open_tables(event)[0].deadline > timezone.now() + WEEK / 2


def test_a_result_that_was_played_online_is_not_cleared(users):
    event = league(users[:4], options={"target": 1})
    tables.play_out(meet_online(event, 1, 2))
    with pytest.raises(Refusal, match="comes from its match"):
        corrections.clear(table_id=table_of(event, 1, 2).pk, by=event.organiser)


def test_nobody_is_swapped():
    event = league(4)
    with pytest.raises(Refusal, match="follows from its seeds"):
        reseating.swap(
            tournament_id=event.pk, by=event.organiser, one=entrant(event, 1), other=entrant(event, 3)
        )


def test_too_large_a_field_does_not_start():
    with pytest.raises(Refusal, match="up to 40 entrants"):
        league(MAX_LEAGUE_ENTRANTS + 1)


def test_the_export_has_the_dates():
    event = league(4, starts_at=datetime.fromisoformat("2026-10-23T20:30+02:00"))
    until = timezone.now().replace(microsecond=0) + WEEK
    postpone(open_tables(event)[1].pk, event.organiser, until)
    first = export_of(event)["rounds"][0]
    assert (first["starts_at"], first["deadline"]) == (
        "2026-10-23T18:30:00+00:00",
        "2026-10-30T19:30:00+00:00",
    )
    dates = [(table["postponed_to"], table["agreed_at"]) for table in first["tables"]]
    assert dates == [(None, None), (until.isoformat(), None)]


def turn_a_result(event):
    for place in table_of(event, 1, 2).places.all():
        Place.objects.filter(pk=place.pk).update(place=3 - place.place)


def invent_a_walkover(event):
    table = table_of(event, 3, 4)
    Table.objects.filter(pk=table.pk).update(decided_at=timezone.now())
    table.places.filter(side=0).update(place=1)
    table.places.filter(side=1).update(place=2, absent=True)


def change_opponents(event):
    one, other = Place.objects.filter(round__number=1, side=1)
    Place.objects.filter(pk=one.pk).update(table=other.table)
    Place.objects.filter(pk=other.pk).update(table=one.table)


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (turn_a_result, "is not in the log"),
        (invent_a_walkover, "is not in the log"),
        (change_opponents, "do not all meet equally often"),
        (lambda event: table_of(event, 3, 4).delete(), "leaves somebody out"),
        (lambda event: event.rounds.last().delete(), "has 2 matchdays, and not 3"),
        (lambda event: event.rounds.filter(number=2).update(ends_at=None), "round 2 lacks a date"),
    ],
)
def test_the_audit_finds_damage(damage, problem):
    event = league(4)
    beat(event, 1, 2)
    assert audit.problems() == []
    damage(event)
    assert problem in audit.problem_with(event)
