"""The matches that wait for a player: in the lobby, on its tab and on the app's icon."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from accounts.badge import badge_counts
from common.feeds import FEEDS, Reader
from games.matches.models import Heartbeats, Match, NoClock, SlowClock
from games.matches.setup import seating
from games.web.lobby.tables import MAX_SLOW_TABLES
from tests.feeds import pushed
from tests.tables import play_turn, start_match

pytestmark = pytest.mark.django_db


def ids_in(html):
    return re.findall(r'id="go-([^"]+)"', html)


def turn_of(user, other, clock):
    match = start_match([user, other], clock=clock)
    while match.seat_to_move.user != user:
        match = play_turn(match)
    return match


def test_the_most_urgent_turn_is_first_and_the_others_turns_are_folded(client, ana, make_user):
    luis = make_user("luis")
    untimed, week, day = (turn_of(ana, luis, clock) for clock in (NoClock(), SlowClock(7), SlowClock(1)))
    theirs = turn_of(luis, ana, SlowClock(3))
    Match.objects.filter(pk=day.pk).update(turn_ends_at=F("turn_ends_at") - timedelta(hours=20))

    mine, _, rest = client.get("/").text.partition('id="their-turn"')
    assert ids_in(mine) == [day.pk, week.pk, untimed.pk]
    assert re.findall(r'class="lobby-left( urgent)?">([^<]+)', mine) == [
        (" urgent", "3 hours left"),
        ("", "7 days left"),
        ("", "Untimed"),
    ]
    assert ids_in(rest) == [theirs.pk]
    assert "1 match waits for others" in rest


def test_the_time_left_allows_for_an_outage(ana, make_user):
    Heartbeats.objects.get_or_create(pk=1)
    turn_of(ana, make_user(), SlowClock(1))
    assert "23 hours left" in pushed(ana, "my_tables")
    Heartbeats.objects.update(downtime=timedelta(hours=5))
    assert "28 hours left" in pushed(ana, "my_tables")


def test_a_long_list_of_turns_is_folded_and_whole(ana, make_user):
    luis = make_user()
    matches = [turn_of(ana, luis, SlowClock(3)).pk for _ in range(6)]
    shown, _, folded = pushed(ana, "my_tables").partition("2 more matches")
    assert (ids_in(shown), ids_in(folded)) == (matches[:4], matches[4:])


def test_the_count_follows_slow_turns_and_a_missing_ready_but_no_live_match(ana, make_user):
    luis = make_user()
    start_match([ana, luis])
    assert badge_counts([ana.pk, luis.pk]) == {}
    assert 'data-badge="0" hidden' in pushed(ana, "waiting")

    match = turn_of(ana, luis, SlowClock(1))
    seating.open_table(host=ana, game="escoba", clock=SlowClock(3))
    assert badge_counts([ana.pk, luis.pk]) == {ana.pk: 2}
    assert "2 matches wait for you" in pushed(ana, "waiting")

    play_turn(match)
    assert badge_counts([ana.pk, luis.pk]) == {ana.pk: 1, luis.pk: 1}
    assert pushed(None, "waiting") is None


def test_many_readers_get_what_each_does_alone_in_two_queries(
    ana, make_user, django_assert_num_queries, monkeypatch
):
    monkeypatch.setattr("games.web.lobby.tables.SECONDS_REMEMBERED", 10**9)
    turn_of(ana, luis := make_user(), SlowClock(1))
    readers = [Reader(ana.pk), Reader(luis.pk), Reader(make_user().pk)]
    for feed in (FEEDS["my_tables"], FEEDS["waiting"]):
        alone = {reader: feed.read([reader])[reader] for reader in readers}
        with django_assert_num_queries(2):
            assert feed.read(readers) == alone
        assert len(set(alone.values())) > 1


def test_slow_tables_say_that_they_wait_and_are_not_for_watching(client, make_user):
    slow = seating.open_table(host=make_user(), game="escoba", clock=SlowClock(3))
    live = seating.open_table(host=make_user(), game="escoba")
    start_match([make_user(), make_user()], clock=SlowClock(3))
    page = client.get("/").text
    assert ids_in(page) == [live.pk, slow.pk]
    assert "3 days a turn · Waits for days" in page
    assert "Being played now" not in page


def test_slow_tables_never_push_a_live_one_off_the_list(client, make_user):
    live = seating.open_table(host=make_user(), game="escoba")
    host, count = make_user(), MAX_SLOW_TABLES + 1
    slow = [seating.open_table(host=host, game="escoba", clock=SlowClock(1)).pk for _ in range(count)]
    assert ids_in(client.get("/").text) == [live.pk, *slow[1:]]
