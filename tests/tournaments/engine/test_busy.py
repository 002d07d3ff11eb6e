"""Nobody is seated at two live tables, or loses for being at the other one."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from common.refusals import Refusal
from games.matches.models import Match
from games.matches.play import leaving
from games.matches.setup.seating import open_table
from games.matches.timing import downtime
from tests.tables import start_match
from tests.tournaments import building
from tests.tournaments.engine.playing import GRACE, begin, come, match_of, wait
from tournaments.engine import control
from tournaments.engine.advance import advance
from tournaments.engine.matches import online_tables
from tournaments.models import Place

pytestmark = pytest.mark.django_db


def live_tables(user):
    return user.seats.filter(match__status__in=Match.UNFINISHED).count()


def test_the_second_event_waits_for_a_player_and_opens_its_other_tables(users, monkeypatch):
    monkeypatch.setattr(online_tables, "TABLES_AT_A_TIME", 1)
    ana, eva = users[0], users[4]
    begin([ana, eva], turn_seconds=600)
    first = come(ana, eva)
    second = begin(users[:4])
    assert [live_tables(user) for user in users] == [1, 1, 1, 0, 1]
    assert advance(second.pk) > timezone.now() + timedelta(seconds=1)
    come(*users[1:3])
    wait(GRACE + 1)
    advance(second.pk)
    assert not Place.objects.filter(absent=True).exists()

    leaving.resign(match_id=first.pk, user_id=eva.pk)
    advance(second.pk)
    assert match_of(ana) == match_of(users[3])
    assert match_of(ana).due_at > timezone.now() + timedelta(seconds=GRACE - 30)


def test_a_ranked_match_is_waited_for_but_not_a_second_one(users):
    ana, bea, carlos = users[:3]
    ranked = start_match([ana, carlos], ranked=True)
    tournament = begin([ana, bea], rated=True)
    assert (live_tables(ana), live_tables(bea)) == (1, 0)
    leaving.resign(match_id=ranked.pk, user_id=carlos.pk)
    for user in (ana, bea):
        with pytest.raises(Refusal, match="Copa del bar"):
            open_table(host=user, game="escoba", ranked=True)
    advance(tournament.pk)
    assert match_of(ana).is_fixture


def test_a_casual_match_keeps_nobody_waiting(users):
    start_match([users[0], users[2]])
    begin(users[:2])
    assert match_of(users[0]).is_fixture


def test_a_table_that_waits_is_decided_when_the_other_side_withdraws(users):
    ana, bea, carlos = users[:3]
    begin([ana, carlos])
    second = begin([ana, bea])
    control.withdraw(entrant_id=bea.entries.get().entrant_id, by=bea)
    assert building.open_tables(second) == []


@pytest.mark.parametrize(("hours_apart", "warned"), [(0, True), (0.5, True), (-0.5, True), (5, False)])
def test_entering_warns_of_a_likely_clash(client, users, hours_apart, warned):
    at = timezone.now() + timedelta(days=1)
    building.make_tournament("swiss", users[:2], online=True, starts_at=at, name="Liga")
    other = building.make_tournament("swiss", 0, online=True, starts_at=at + timedelta(hours=hours_apart))
    client.force_login(users[0])
    page = client.post(reverse("tournaments:enter", args=[other.pk]), follow=True).text
    assert ("You are also in “Liga”" in page) is warned
    assert other.entrants.count() == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer")
def test_two_events_that_open_at_the_same_instant_do_not_both_seat_a_player(users):
    first, second = (
        building.make_tournament("knockout", [users[0], other], online=True, started=True)
        for other in users[1:3]
    )

    def open_the_second():
        advance(second.pk)
        connection.close()

    downtime.beat("web")
    with ThreadPoolExecutor() as thread, transaction.atomic():
        online_tables.attend(first)
        thread.submit(open_the_second).result(timeout=15)
    assert [live_tables(user) for user in users[:3]] == [1, 1, 0]
