"""What entrants find in their inbox after each act, and after its undo."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts import presence
from accounts.notifications.inbox import mark_read
from accounts.notifications.wording import listing
from games.matches.models import Match, MatchTarget
from tests.tournaments.building import add_entrant, by_seed, fresh, make_tournament, open_tables
from tests.tournaments.engine.playing import GRACE, begin, come, match_of, wait
from tournaments.desk.undo.undoing import undo
from tournaments.engine import control, reseating, results, rounds, start
from tournaments.engine.advance import advance
from tournaments.entry import publishing, registration, roster
from tournaments.models import Tournament
from tournaments.news.tables import TIME_TO_FOLLOW
from tournaments.tasks import remind_entrants

pytestmark = pytest.mark.django_db

EVENING = datetime(2099, 3, 6, 20, tzinfo=UTC)


@pytest.fixture
def people(make_user):
    return [make_user() for _ in range(4)]


def inbox(user):
    with timezone.override("Europe/Madrid"):
        return [(each["kind"], each["text"]) for each in listing(user.pk)]


def kinds(*users):
    return [[kind for kind, _text in inbox(user)] for user in users]


def acting(tournament):
    return {"tournament_id": tournament.pk, "by": tournament.organiser}


def edit(tournament, **terms):
    publishing.edit(**acting(tournament), terms=terms)


def undo_last(tournament):
    last = tournament.log.filter(journal__isnull=False, undone=False).latest("pk")
    undo(**acting(tournament), entry_id=last.pk)


def in_minutes(minutes):
    return timezone.now() + timedelta(minutes=minutes)


@pytest.mark.parametrize("online", [True, False])
def test_the_reminder_comes_once_half_an_hour_before_and_again_for_a_new_start(people, online):
    ana = people[0]
    tournament = make_tournament("swiss", people, online=online, starts_at=in_minutes(31))
    remind_entrants()
    assert inbox(ana) == []

    Tournament.objects.update(starts_at=in_minutes(29))
    for _ in range(2):
        remind_entrants()
        assert kinds(*people) == [["tournament_soon"]] * 4
        mark_read(ana.notifications.all())

    edit(tournament, starts_at=in_minutes(90))
    remind_entrants()
    assert kinds(ana) == [["event_changed"]]
    Tournament.objects.update(starts_at=in_minutes(29))
    remind_entrants()
    assert kinds(ana) == [["tournament_soon", "event_changed"]]
    start.start(**acting(tournament))
    assert kinds(ana) == [["event_changed"]]


@pytest.mark.parametrize(("minutes", "waiting_list_hears"), [(0, False), (15, True)])
def test_the_reminder_mentions_a_check_in(people, minutes, waiting_list_hears):
    tournament = make_tournament("swiss", people[:3], starts_at=in_minutes(20), check_in_minutes=minutes)
    add_entrant(tournament, people[3], status="waiting")
    remind_entrants()
    opens = timezone.localtime(tournament.starts_at - timedelta(minutes=15))
    assert (f"Check-in opens at {opens:%H:%M}" in listing(people[0].pk)[0]["text"]) == bool(minutes)
    assert bool(inbox(people[3])) == waiting_list_hears


def test_with_nothing_to_remind_of_it_is_one_query(django_assert_num_queries):
    with django_assert_num_queries(1):
        remind_entrants()


def test_a_change_says_what_is_new_to_all_but_whoever_made_it(people):
    ana, organiser = people[:2]
    tournament = make_tournament("swiss", people, organiser=organiser, starts_at=EVENING)
    MatchTarget.objects.filter(value=11).update(ranked=True)
    edit(tournament, description="Hay bocadillos", capacity=20, seeding="lot")
    assert inbox(ana) == []

    edit(tournament, starts_at=EVENING + timedelta(days=1))
    edit(
        tournament, format="knockout", check_in_minutes=10, options={"target": 11}, rated=True, turn_seconds=9
    )
    [(kind, text)] = inbox(ana)
    assert (kind, inbox(organiser)) == ("event_changed", [])
    assert text.startswith(
        "“Copa del bar” has changed. It now starts on March 7 at 21:00. The game is now Escoba"
    )
    assert all(word in text for word in ("11", "Knockout", "10 min", "your rating", "9\N{NO-BREAK SPACE}s"))
    with translation.override("es"):
        assert "7 de marzo" in inbox(ana)[0][1]


def test_an_option_that_was_not_stored_is_news_only_once_it_is_chosen(people):
    tournament = make_tournament("swiss", people, starts_at=EVENING)
    del tournament.options["bonuses"]
    tournament.save()
    edit(tournament, capacity=20)
    assert inbox(people[0]) == []
    edit(tournament, options={"bonuses": True})
    assert "With bonuses" in inbox(people[0])[0][1]


def test_an_undone_change_leaves_only_the_true_start(people):
    tournament = make_tournament("swiss", people, starts_at=EVENING)
    edit(tournament, starts_at=EVENING + timedelta(days=1))
    mark_read(people[0].notifications.all())
    undo_last(tournament)
    for user in people[:2]:
        assert inbox(user) == [
            ("event_changed", "“Copa del bar” has changed. It now starts on March 6 at 21:00.")
        ]


def test_a_cancellation_gives_its_reason_in_place_of_all_else_and_can_be_undone(people):
    tournament = make_tournament("swiss", people, started=True)
    control.cancel(**acting(tournament), reason="100% <lluvia>")
    assert inbox(people[0]) == [("event_cancelled", "“Copa del bar” was cancelled: 100% <lluvia>")]
    undo_last(tournament)
    assert inbox(people[0]) == [("event_changed", "“Copa del bar” is no longer cancelled.")]


@pytest.mark.parametrize("minutes", [-5, 10])
def test_a_last_minute_cancellation_is_neither_dropped_nor_left_for_tomorrow(people, minutes):
    control.cancel(**acting(make_tournament("swiss", people, starts_at=in_minutes(minutes))))
    assert in_minutes(60) < people[0].notifications.get().due_at <= in_minutes(120)


def test_the_site_says_why_it_cancels(people):
    begin(people[:1])
    assert inbox(people[0]) == [
        ("event_cancelled", "“Copa del bar” was cancelled, because it had too few entrants.")
    ]


def test_an_act_that_is_rolled_back_tells_nobody(people):
    tournament = make_tournament("swiss", people)
    with transaction.atomic():
        control.cancel(**acting(tournament))
        assert kinds(people[0]) == [["event_cancelled"]]
        transaction.set_rollback(True)
    assert inbox(people[0]) == []


@pytest.fixture
def full(people):
    """The last two of `people` are on its waiting list."""
    tournament = make_tournament("swiss", people[:2], capacity=2, starts_at=EVENING)
    for user in people[2:]:
        registration.enter(tournament_id=tournament.pk, user=user)
    return tournament


def test_whoever_moves_up_is_told_until_they_leave(full, people):
    registration.withdraw(tournament_id=full.pk, user=people[0])
    assert kinds(*people) == [[], [], ["off_waiting_list"], []]
    registration.withdraw(tournament_id=full.pk, user=people[2])
    assert kinds(*people) == [[], [], [], ["off_waiting_list"]]


def test_a_place_that_an_undo_takes_back_is_not_left_promised(full, people):
    roster.remove(**acting(full), entrant_id=full.entrants.first().pk)
    assert kinds(people[2]) == [["off_waiting_list"]]
    undo_last(full)
    assert inbox(people[2]) == [("event_changed", "You are back on the waiting list of “Copa del bar”.")]


def test_in_person_a_call_names_the_table_and_follows_swaps_results_and_undos(people):
    tournament = make_tournament("swiss", people, organiser=people[3])
    start.start(**acting(tournament))
    rounds.draw_next(**acting(tournament))

    def check_calls():
        seats = {
            place.entrant.members.get().user: table.number
            for table in open_tables(tournament)
            for place in table.places.all()
        }
        for user in people[:3]:
            text = f"Copa del bar, round 1: you play at table {seats.get(user)}."
            assert inbox(user) == ([("table_ready", text)] if user in seats else [])
        assert inbox(tournament.organiser) == []

    check_calls()
    one, other = (table.places.first().entrant_id for table in open_tables(tournament))
    reseating.swap(**acting(tournament), one=one, other=other)
    check_calls()
    undo_last(tournament)
    check_calls()
    table = open_tables(tournament)[0]
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=by_seed(table))
    check_calls()
    undo_last(tournament)
    undo_last(tournament)
    assert kinds(*people) == [[]] * 4


def test_online_a_call_leads_to_the_match_until_its_player_comes_or_it_is_decided(people):
    ana, tournament = people[0], begin(people, "swiss", break_seconds=600)
    [call] = listing(ana.pk)
    match = match_of(ana)
    assert (call["kind"], call["match"], call["url"]) == ("table_ready", match.pk, match.get_absolute_url())

    revision = fresh(tournament).revision
    come(ana)
    advance(tournament.pk)
    assert kinds(*people) == [[], *[["table_ready"]] * 3]
    assert fresh(tournament).revision == revision  # or every page of it would be drawn again
    wait(GRACE + 1)
    advance(tournament.pk)
    assert not any("table_ready" in each for each in kinds(*people))


def test_someone_with_a_page_open_is_called_only_if_it_does_not_bring_them(people):
    presence.publish("web", {people[0].pk: ()})
    tournament = begin(people)
    assert kinds(*people[:2]) == [[], ["table_ready"]]
    Match.objects.update(created_at=timezone.now() - TIME_TO_FOLLOW)
    advance(tournament.pk)
    assert kinds(*people[:2]) == [["table_ready"]] * 2


def test_calls_cost_the_same_for_one_table_as_for_eight(make_user):
    counts = set()
    for size in (2, 16):
        people = [make_user() for _ in range(size)]
        tournament = make_tournament("swiss", people, online=True, started=True)
        with CaptureQueriesContext(connection) as queries:
            advance(tournament.pk)
        counts.add(sum("notification" in query["sql"] for query in queries))
        assert kinds(*people) == [["table_ready"]] * size
    assert len(counts) == 1
