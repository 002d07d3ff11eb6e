"""Slow and untimed matches, as days go by."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts.notifications.models import Notification
from accounts.notifications.wording import listing
from accounts.presence import publish
from common.queries import prepared
from games.matches.models import Heartbeats, Match, NoClock, SlowClock
from games.matches.output import turns
from games.matches.output.audit import problem_with
from games.matches.output.records import record_of
from games.matches.output.state import current_state
from games.matches.play import leaving, moves, timeouts
from games.matches.play.changes import find
from games.matches.play.decide import Attempt
from games.matches.play.leaving import resign
from games.matches.play.timeouts import sweep
from games.matches.setup import seating
from games.matches.timing import crowding, dormant, downtime
from tests.tables import fresh, play_out, play_turn, start_match

HOUR, DAY = 3600, 86400
SEED = "07" * 32


@pytest.fixture
def wait(db, tick):
    """Time passes on a site that is up."""

    def wait(seconds):
        tick(seconds)
        now = dict.fromkeys(["web", "worker", "sweep", "credited_until"], timezone.now())
        Heartbeats.objects.update_or_create(pk=1, defaults=now)
        sweep()
        sweep()  # a match that was owed time is only credited by the first

    wait(0)
    return wait


@pytest.fixture
def outage(wait, tick):
    def outage(seconds):
        tick(seconds)
        downtime.beat("web", first=True)
        sweep()

    return outage


def news():
    return Notification.objects.exclude(kind="sat_down")


def told(user_id):
    return sorted(news().filter(user=user_id).values_list("kind", flat=True))


def turn_left(match):
    return current_state(find(match.id), None)["clock"]["turn_left"]


def until_turn_of(match, user_id):
    match = fresh(match)
    while match.seat_to_move.user_id != user_id:
        match = play_turn(match)
    return match


@pytest.mark.parametrize("game", ["escoba", "mentiroso"])
def test_a_reminder_a_timeout_a_days_outage_and_a_second_timeout(wait, outage, users, game):
    match = start_match(users[:2], game, clock=SlowClock(3), ranked=True, seed=SEED)
    late, other = match.seat_to_move.user_id, match.chairs[1 - match.turn].user_id
    assert (turn_left(match), told(late), told(other)) == (3 * DAY, ["your_turn"], [])

    wait(2 * DAY - 1)
    assert told(late) == ["your_turn"]
    wait(1)
    reminder = news().get(user=late)
    assert (reminder.kind, reminder.due_at) == ("time_running_out", timezone.now() + timedelta(days=1))
    wait(DAY - 1)
    assert (news().get(user=late), match.moves.count()) == (reminder, 0)

    wait(1)
    assert [move.auto for move in match.moves.all()] == [True]
    assert (told(late), told(other)) == (["turn_played"], ["your_turn"])

    match = until_turn_of(match, late)
    assert (told(late), told(other)) == (["turn_played", "your_turn"], [])
    wait(2.5 * DAY)
    outage(DAY)
    assert turn_left(match) == DAY / 2
    assert turns.waiting_for(late).get().runs_out_at == timezone.now() + timedelta(hours=12)
    wait(DAY / 2 - 1)
    assert fresh(match).version == match.version

    wait(1)
    match = fresh(match)
    assert (match.result["reason"], match.seat_of(late).left) == ("abandoned", "timed_out")
    assert (told(late), told(other), problem_with(match)) == (["match_ended"], ["match_ended"], None)
    assert "you lost the match" in listing(late)[0]["text"]
    assert "you won" in listing(other)[0]["text"]


def test_a_move_between_two_timeouts_ends_the_run(wait, users):
    match = start_match(users[:2], "mentiroso", clock=SlowClock(1), seed=SEED)
    late = match.seat_to_move.user_id
    wait(DAY)
    until_turn_of(play_turn(until_turn_of(match, late)), late)
    assert told(late) == ["your_turn"]
    wait(DAY)
    assert (fresh(match).status, fresh(match).seat_of(late).timeouts) == ("playing", 1)


def test_a_table_of_three_goes_on_without_a_leaver_who_hears_no_more(wait, users):
    match = start_match(users[:3], clock=SlowClock(1), options={"target": 11}, seed=SEED)
    late = match.seat_to_move.user_id
    for _ in range(2):
        until_turn_of(match, late)
        wait(DAY)
    assert (told(late), "take it back" in listing(late)[0]["text"]) == (["turn_played"], True)
    wait(1)
    assert (play_out(fresh(match)).result["reason"], told(late)) == ("target", [])


def test_the_shortest_turns_reminder_leaves_hours_after_any_night(wait, users):
    match = start_match(users[:2], clock=SlowClock(1))
    wait(10 * HOUR)
    with translation.override("es"):
        reminder = listing(match.seat_to_move.user_id)[0]
    assert "se te acaba el tiempo" in reminder["text"]
    assert turn_left(match) == 14 * HOUR


def test_an_untimed_match_is_called_off_after_30_days_with_no_move(wait, outage, users):
    match = start_match(users[:2], clock=NoClock())
    assert turn_left(match) is None
    wait(29 * DAY)
    match = play_turn(match)
    outage(DAY)
    wait(30 * DAY - 1)
    assert (fresh(match).status, told(match.seat_to_move.user_id)) == ("playing", ["your_turn"])
    wait(1)
    assert fresh(match).called_off == {"cause": "idle", "seats": [match.turn]}
    assert (match.moves.count(), problem_with(fresh(match))) == (1, None)
    assert told(users[0].pk) == told(users[1].pk) == ["match_ended"]


def test_a_ready_holds_for_days_and_the_last_one_deals(wait, users):
    ana, luis = users[:2]
    match = seating.open_table(host=ana, game="escoba", clock=SlowClock(3))
    assert [turns.waiting_for(each.pk).count() for each in (ana, luis)] == [1, 0]
    seating.get_ready(match_id=match.id, user_id=ana.pk, cut="first")
    wait(7 * DAY - 1)
    seating.join(match_id=match.id, user=luis)
    assert [turns.waiting_for(each.pk).count() for each in (ana, luis)] == [0, 1]
    assert told(luis.pk) == ["your_turn"]
    wait(3 * DAY - 1)
    assert told(luis.pk) == ["time_running_out"]
    seating.get_ready(match_id=match.id, user_id=luis.pk, cut="second")
    assert (fresh(match).status, fresh(match).shuffle.cuts) == ("playing", ("first", "second"))
    assert not news().filter(kind="time_running_out").exists()


@pytest.mark.parametrize(("full", "days", "cause"), [(False, 7, "empty"), (True, 3, "not_ready")])
def test_a_slow_table_that_never_starts_is_called_off(wait, users, full, days, cause):
    match = seating.open_table(host=users[0], game="escoba", clock=SlowClock(3), ranked=True)
    if full:
        seating.join(match_id=match.id, user=users[1])
    wait(days * DAY - 1)
    assert not fresh(match).is_over
    wait(1)
    assert (fresh(match).called_off["cause"], told(users[0].pk)) == (cause, ["match_ended"])


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_only_a_last_card_with_no_choice_is_played_at_once(wait, users, seats):
    match = start_match(users[:seats], clock=SlowClock(1), options={"target": 11}, seed=SEED)
    while match.position.hand_number == 1 and not match.is_over:
        view = match.position.view(match.turn)
        assert len(view["hand"]) > 1 or len(view["legal"]) > 1
        assert list(turns.waiting_for(match.seat_to_move.user_id)) == [match]
        assert list(news().values_list("user", flat=True)) == [match.seat_to_move.user_id]
        match = play_turn(match)
    assert match.is_over or turn_left(match) == DAY  # with nothing added for the score sheet
    forced = match.moves.filter(forced=True)
    assert forced
    for move in forced:
        assert (move.version - match.start_version - 1) // seats % 3 == 2
    assert not match.moves.filter(auto=True)
    for user in users[1:seats]:
        if not fresh(match).is_over:
            leaving.resign(match_id=match.id, user_id=user.pk)
    assert problem_with(fresh(match)) is None
    assert not any("auto" in move for hand in record_of(fresh(match))["hands"] for move in hand["moves"])


def test_a_forced_move_neither_ends_nor_lengthens_a_run_of_timeouts(wait, users):
    match = start_match(users[:2], clock=SlowClock(1), seed=SEED)
    late = match.seat_to_move
    play_turn(play_turn(match))
    wait(DAY)
    match = play_turn(fresh(match))
    assert match.moves.filter(seat=late.number).last().forced
    assert match.seat_of(late.user_id).timeouts == 1
    assert "turn_played" in told(late.user_id)


@pytest.mark.parametrize("clock", [None, NoClock()], ids=["live", "untimed"])
def test_other_clocks_force_no_move(wait, users, clock):
    match = start_match(users[:2], clock=clock, seed=SEED)
    for _ in range(6):
        match = play_turn(match)
    assert match.moves.count() == 6


def test_an_outage_writes_no_dormant_match_and_the_sweep_catches_up_in_lots(wait, outage, users, monkeypatch):
    monkeypatch.setattr(dormant, "CREDITS_AT_A_TIME", 2)
    monkeypatch.setattr(dormant, "_seem_due", prepared(dormant._seem_due.__wrapped__))  # with the new limit
    matches = [start_match(users[:2], clock=SlowClock(1)) for _ in range(3)]
    stored = Match.objects.order_by("pk").values_list("due_at", "revision")
    before = list(stored.all())
    outage(60)
    assert list(stored.all()) == before
    outage(2 * DAY)
    assert sum(row not in before for row in stored.all()) == 2
    wait(0)
    assert [turn_left(match) for match in matches] == [DAY] * 3
    assert set(news().values_list("kind", flat=True)) == {"your_turn"}


def test_downtime_before_a_turn_began_adds_nothing_to_it(wait, outage, users):
    outage(DAY)
    match = start_match(users[:2], clock=SlowClock(1))
    assert turn_left(match) == DAY
    outage(HOUR)
    assert turn_left(play_turn(match)) == DAY


def test_a_crowd_excuses_no_slow_player(wait, users):
    match = start_match(users[:2], clock=SlowClock(1))
    wait(DAY - 1)
    crowding.notice()
    downtime.beat("web")
    wait(1)
    assert match.moves.count() == 1


@pytest.mark.parametrize(("clock", "calls"), [(SlowClock(7), ["your_turn"]), (NoClock(), [])])
def test_a_bots_lost_turn_is_queued_again(wait, outage, users, committed, monkeypatch, clock, calls):
    match = start_match(users[:1], bots=["casual"], clock=clock)
    match = match if match.is_sites_turn else play_turn(match)
    queued = []
    monkeypatch.setattr(timeouts, "queue_site_turn", queued.append)
    outage(HOUR)
    with committed():
        wait(10)
    assert (queued, told(users[0].pk)) == ([match], [])
    play_turn(fresh(match))
    assert told(users[0].pk) == calls  # with no clock and only bots, nobody is kept waiting


def test_a_move_that_is_rolled_back_tells_nobody(wait, users):
    match = start_match(users[:2], clock=SlowClock(1))
    before = list(news())
    with transaction.atomic():
        play_turn(match)
        assert list(news()) != before
        transaction.set_rollback(True)
    assert list(news()) == before


def test_a_live_move_is_nothing_to_the_inbox_and_only_the_absent_hear_of_the_end(wait, users):
    match = start_match(users[:3])
    attempt = Attempt(match.id, match.version, moves.choose_move(match), match.seat_to_move.user_id)
    with CaptureQueriesContext(connection) as queries:
        moves.make_alone(attempt)
    assert not any("notification" in query["sql"] for query in queries)
    for present, expected in ((True, []), (False, ["match_ended"])):
        match = start_match(users[:2])
        match.seats.update(present=present)
        leaving.resign(match_id=match.id, user_id=users[0].pk)
        assert (told(users[0].pk), told(users[1].pk)) == ([], expected)


@pytest.mark.parametrize(("connected", "news"), [(True, []), (False, ["match_ended"])])
def test_the_end_is_news_to_someone_who_has_just_closed_its_page(wait, users, connected, news):
    match = start_match(users[:2], clock=SlowClock(3))
    publish("web", {users[1].pk: (match.get_absolute_url(),)})
    match.seats.update(present=connected)
    resign(match_id=match.pk, user_id=users[0].pk)
    assert told(users[1].pk) == news


def test_a_players_matches_are_listed_by_urgency_with_the_untimed_last(wait, users):
    clocks = [NoClock(), SlowClock(7), SlowClock(1), None]
    matches = [start_match(users[:2], clock=clock) for clock in clocks]
    leaving.resign(match_id=start_match(users[:3], clock=SlowClock(1)).id, user_id=users[0].pk)
    assert list(turns.unfinished(users[0].pk)) == matches[::-1]


def test_the_upgrade_finds_whose_turn_it_is_in_running_matches(wait, users):
    matches = [start_match(users[:3], game, seed=SEED) for game in ("escoba", "mentiroso")]
    matches += [play_turn(start_match(users[:3], seed=SEED))]
    Match.objects.update(turn=None)
    import_module("games.matches.migrations.0009_slow_matches").copy_turns(apps, connection.schema_editor())
    assert [fresh(match).turn for match in matches] == [match.position.turn for match in matches]
