"""The table of a slow match: what a player has missed, the way to the next match, and chat that waits."""

from datetime import timedelta

import pytest
from django.db.models import F

from accounts.moderation.blocks import block
from accounts.notifications.models import Notification
from accounts.presence import publish, set_hidden
from common.feeds import Reader
from games.chat import hearing, keeping, speaking, unread
from games.chat.models import DAYS_KEPT, Bookmark, Line
from games.matches.models import Clock, NoClock, Seat, SlowClock
from games.matches.output import log
from games.matches.output.chat import unread_chat
from games.matches.output.describe import describe
from games.matches.output.state import current_state
from games.matches.play import leaving, presence
from games.matches.setup import seating
from games.web.table.chat import room_of
from games.web.table.feeds import ONWARD
from games.web.table.recap import recap_for
from tests.tables import fresh, play_turn, start_match

pytestmark = pytest.mark.django_db

SEED = "00" * 32


@pytest.fixture
def pair(make_user):
    return make_user(), make_user()


def waiting_for(user, rival, clock):
    match = start_match([user, rival], clock=clock)
    return match if match.seat_to_move.user == user else play_turn(match)


@pytest.mark.parametrize(("game", "target"), [("escoba", 21), ("mentiroso", 3)])
def test_a_recap_runs_from_the_last_own_move_across_hands_as_that_seat_saw_it(make_user, game, target):
    users = [make_user() for _ in range(3)]
    match = start_match(users, game, options={"target": target}, clock=SlowClock(3), seed=SEED)
    own, since = [], log.after(match, -1)
    while match.position.hand_number == 1:
        mover, version = match.seat_to_move.number, match.version
        match = play_turn(match)
        made = match.moves.get(version=version + 1)
        events = log.after(match, version)
        own, since = (
            (events[: len(made.events)], events[len(made.events) :]) if mover == 0 else (own, since + events)
        )
        assert recap_for(match, 0) == {
            "own": [event.seen_by(0) for event in own],
            "since": [event.seen_by(0) for event in since],
        }
    last = match.moves.last().seat
    assert {"score", "hand"} <= {event["type"] for event in recap_for(match, (last + 1) % 3)["since"]}


@pytest.mark.parametrize("why", ["auto", "forced"])
def test_a_move_that_the_site_made_for_a_player_is_news_to_them(pair, why):
    match = play_turn(play_turn(play_turn(start_match(pair, clock=SlowClock(1), seed=SEED))))
    first, _, third = match.moves.all()
    match.moves.filter(pk=third.pk).update(**{why: True})
    recap = recap_for(match, first.seat)
    assert recap["own"][0]["card"] == first.move["card"]
    assert [event["seat"] for event in recap["since"]] == [1 - first.seat, first.seat]


def test_next_leads_to_the_most_urgent_match_and_at_last_home(client, pair):
    ana, luis = pair
    untimed, week, day = (waiting_for(ana, luis, clock) for clock in (NoClock(), SlowClock(7), SlowClock(1)))
    assert client.get("/matches/next/").url == "/"
    client.force_login(ana)
    for others, match in zip((2, 1, 0), (day, week, untimed), strict=True):
        assert client.get("/matches/next/").url == match.get_absolute_url()
        reader = Reader(ana.pk, (match.pk,))
        before = ONWARD.read([reader])
        play_turn(match)
        assert before == ONWARD.read([reader]) == {reader: others}
    assert client.get("/matches/next/").url == "/"


@pytest.mark.parametrize(
    ("clock", "ending"),
    [
        (SlowClock(1), " · 1 day a turn"),
        (SlowClock(3), " · 3 days a turn"),
        (NoClock(), " · Untimed"),
        (Clock(), ": 21"),
    ],
)
def test_a_description_names_a_clock_that_is_not_live(pair, clock, ending):
    assert describe(start_match(pair, clock=clock)).endswith(ending)


def with_unread_chat():
    return set(Seat.objects.annotate(unread=unread_chat()).filter(unread=True).values_list("user", flat=True))


def test_a_line_is_unread_for_each_other_player_until_they_read_it(make_user):
    ana, luis, eva = players = [make_user() for _ in range(3)]
    room = room_of(start_match(players, clock=SlowClock(3)).pk)
    speaking.say(room=room_of(start_match(players).pk), user=ana, text="at a live table")
    speaking.say(room=room, user=make_user(), text="from a spectator")
    assert with_unread_chat() == set()

    line = speaking.say(room=room, user=ana, text="Hola")
    assert with_unread_chat() == {luis.pk, eva.pk}
    assert unread.mark_read(room=room, user_id=luis.pk, line_id=line.pk + 1000)
    assert not unread.mark_read(room=room, user_id=luis.pk, line_id=line.pk - 1)
    assert [hearing.log_message(room, user.pk)["read"] for user in (luis, eva)] == [line.pk, 0]
    assert with_unread_chat() == {eva.pk}

    speaking.say(room=room, user=ana, text="¿Sigues ahí?")
    block(blocker=eva, blocked=ana)
    assert with_unread_chat() == {luis.pk}


def test_lines_are_kept_until_a_week_after_a_slow_match_ends(pair):
    def lines_left_after(days):
        ago = timedelta(days=days)
        Line.objects.update(said_at=F("said_at") - ago, held_until=F("held_until") - ago)
        keeping.forget_old()
        return Line.objects.count()

    ana, luis = pair
    match = start_match(pair, clock=SlowClock(7))
    line = speaking.say(room=room_of(match.pk), user=ana, text="Hola")
    unread.mark_read(room=room_of(match.pk), user_id=luis.pk, line_id=line.pk)
    assert lines_left_after(60) == 1
    leaving.resign(match_id=match.pk, user_id=ana.pk)
    assert fresh(match).is_over
    assert (lines_left_after(DAYS_KEPT - 1), Bookmark.objects.count()) == (1, 1)
    assert (lines_left_after(2), Bookmark.objects.count()) == (0, 0)


@pytest.mark.parametrize(("clock", "shown"), [(SlowClock(3), False), (NoClock(), False), (Clock(), True)])
def test_only_a_live_table_shows_the_coming_and_going_of_someone_who_hides(pair, clock, shown):
    set_hidden(pair[0], hidden=True)
    match = start_match(pair, clock=clock)
    presence.arrive(match_id=match.pk, user_id=pair[1].pk, channel="rival")
    before = fresh(match).revision
    match = presence.arrive(match_id=match.pk, user_id=pair[0].pk, channel="hidden")
    assert [player["present"] for player in current_state(match, None)["players"]] == [shown, True]
    assert (match.revision != before) == shown


def test_someone_who_hides_is_not_told_of_an_end_that_they_watched(pair):
    set_hidden(pair[0], hidden=True)
    match = start_match(pair, clock=SlowClock(3))
    presence.arrive(match_id=match.pk, user_id=pair[0].pk, channel="hidden")
    publish("web", {pair[0].pk: (match.get_absolute_url(),)})
    leaving.resign(match_id=match.pk, user_id=pair[1].pk)
    assert not pair[0].notifications.filter(kind="match_ended").exists()


def test_opening_a_table_reads_its_news_but_leaves_a_turn_that_still_waits(client, pair):
    def unread():
        return sorted(Notification.objects.filter(user=host, read_at=None).values_list("kind", flat=True))

    host, guest = pair
    match, other = (seating.open_table(host=host, game="escoba", clock=SlowClock(3)) for _ in range(2))
    seating.join(match_id=match.pk, user=guest)
    client.force_login(host)
    client.get(other.get_absolute_url())
    assert unread() == ["sat_down", "your_turn"]
    client.get(match.get_absolute_url())
    assert unread() == ["your_turn"]
    leaving.resign(match_id=match.pk, user_id=guest.pk)
    assert unread() == ["match_ended"]
    client.get(match.get_absolute_url())
    assert unread() == []
