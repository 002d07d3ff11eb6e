"""Entering a league whose calendar is drawn."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from common.refusals import Refusal
from tests.tournaments.at_random.evening import answering
from tests.tournaments.building import decide_round, league, open_tables
from tests.tournaments.engine.league.seeds import beat, entrant, meet_online, points, table_of
from tournaments.engine import audit, control
from tournaments.engine.advance import advance
from tournaments.engine.snapshot import snapshot_of
from tournaments.entry import latecomers, places, registration
from tournaments.models import Place

pytestmark = pytest.mark.django_db


def add(event, *names):
    rows = [SimpleNamespace(name=name, members=[name], seed=None, club="") for name in names]
    answering(registration.add_entrants, tournament_id=event.pk, by=event.organiser, rows=rows)


def by_seeds(event):
    seats = Place.objects.filter(round__tournament=event, table__isnull=False)
    tables = {}
    for number, table, seed in seats.values_list("round__number", "table", "entrant__seed"):
        tables.setdefault(table, [number]).append(seed)
    return sorted(tables.values())


@pytest.mark.parametrize(("size", "more"), [(4, 1), (4, 2), (5, 1), (5, 2)])
@pytest.mark.parametrize("terms", [{"legs": 2}, {"rounds": 4}])
def test_before_any_result_the_calendar_is_as_if_they_had_come_in_time(size, more, terms):
    late = league(size, **terms)
    add(late, *["Zoe", "Íñigo"][:more])
    in_time = league(size + more, starts_at=late.starts_at, **terms)
    assert by_seeds(late) == by_seeds(in_time)
    assert list(late.rounds.values("starts_at", "ends_at")) == list(
        in_time.rounds.values("starts_at", "ends_at")
    )
    assert audit.problems() == []


def test_later_one_can_take_the_byes_and_has_time_for_those_missed():
    event = league(5, starts_at=timezone.now() - timedelta(days=17))
    for loser in (2, 3):
        beat(event, 1, loser)
    control.withdraw(entrant_id=entrant(event, 1), by=event.organiser)
    seats = Place.objects.filter(table__isnull=False).values()
    before = list(seats.all())
    assert latecomers.consequences(event, ["Zoe"]) == ["Zoe will play whoever has a bye, on every matchday."]
    with pytest.raises(Refusal, match="only one more"):
        add(event, "Zoe", "Íñigo")
    add(event, "Zoe")
    assert all(seat in list(seats.all()) for seat in before)
    assert not any(each.byes for each in snapshot_of(event).rounds)
    theirs = [table_of(event, 6, other) for other in range(2, 6)]
    assert all(table in open_tables(event) and table.deadline > timezone.now() for table in theirs)
    assert table_of(event, 6, 1).places.get(absent=True).entrant.seed == 1
    assert (sorted(points(event)), audit.problems()) == ([1, 2, 3, 4, 5, 6], [])


def test_an_even_field_closes_with_its_first_match(make_user):
    event = league([make_user() for _ in range(4)])
    meet_online(event, 1, 2)
    with pytest.raises(Refusal, match="A match has begun"):
        add(event, "Zoe")
    beat(event, 3, 4)
    with pytest.raises(Refusal, match="closed with the first result"):
        add(event, "Zoe")


def test_any_field_closes_with_its_play_off():
    event = league(3, play_off=2)
    decide_round(event)
    advance(event.pk)
    with pytest.raises(Refusal, match="closed"):
        add(event, "Zoe")


def test_people_enter_themselves_only_where_that_changes_nobody_s_match():
    odd, even = league(5, late_entry=True), league(4, late_entry=True)
    assert (places.takes_entries(odd), places.takes_entries(even)) == (True, False)
    beat(odd, 1, 2)
    assert not places.takes_entries(odd)
