"""What the tournaments' feeds share, what they cost, and who may follow them."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.personal_data import delete_account
from common.feeds import FEEDS, Reader
from tests.tournaments.building import by_seed, decide_round, fresh, make_tournament, open_tables
from tournaments.desk import organisers
from tournaments.engine import control, results
from tournaments.engine.advance import advance
from tournaments.engine.changes import changing
from tournaments.reading import budget, latest

pytestmark = pytest.mark.django_db

DESK = {"desk-step": ["0"], "desk-last-act": [], "desk-away": [], "desk-tables": ["0"], "desk-tools": ["0"]}
PUBLIC = {
    **{name: [] for name in ("glance", "podium", "terms", "screen", "entrants", "own-table")},
    **{name: ["1"] for name in ("round", "standings", "crosstable", "log")},
    "announcements": [],
    "heading": ["page"],
    "bracket": ["auto"],
    "own-entry": ["visitor", "none"],
}


def reader(name, tournament, user=None):
    return Reader(user and user.pk, (tournament.pk, *(PUBLIC | DESK)[name]))


def html(name, tournament, user=None):
    return FEEDS[name].html_for(reader(name, tournament, user))


def decide_one(tournament):
    table = open_tables(tournament)[0]
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=by_seed(table))


@pytest.fixture
def spent(monkeypatch):
    monkeypatch.setattr(budget.Budget, "is_spent", True)


def test_these_are_all_the_tournaments_feeds():
    assert {name for name, feed in FEEDS.items() if feed.read.__module__.startswith("tournaments")} == {
        *PUBLIC,
        *DESK,
        *("next-fixture", "own-fixtures", "fixture"),  # tried in tests/tournaments/leagues/
    }


@pytest.mark.parametrize("page", ["page", "rounds", "standings", "crosstable", "log", "screen", "entrants"])
def test_a_warm_page_reads_only_the_tournaments_row(client, django_assert_num_queries, page):
    address = reverse(f"tournaments:{page}", args=[make_tournament(rounds_played=1).pk])
    client.get(address)
    with django_assert_num_queries(1):
        warm = client.get(address)
    assert "Player 1" in warm.text or page == "log"
    assert not [each.name for each in warm.templates if each.name == "tournaments/public/heading.html"]


def test_a_result_is_read_once_for_all_and_is_news_to_its_own_players_alone(
    make_user, django_assert_num_queries
):
    users = [make_user() for _ in range(6)]
    tournament = make_tournament(entrants=users, started=True)

    def states(name):
        found = FEEDS[name].read([reader(name, tournament, user) for user in users])
        return [found[reader(name, tournament, user)] for user in users]

    tables, entries = states("own-table"), states("own-entry")
    decide_one(tournament)
    with django_assert_num_queries(7):
        assert sum(new != old for new, old in zip(states("own-table"), tables, strict=True)) == 2
    assert states("own-entry") == entries
    with django_assert_num_queries(1):
        assert len(set(states("standings"))) == 1


def test_a_look_that_changes_nothing_leaves_the_revision():
    tournament = make_tournament(online=True, started=True)
    advance(tournament.pk)
    before = fresh(tournament)
    advance(tournament.pk)
    assert fresh(tournament).revision == before.revision
    assert fresh(tournament).due_at > before.due_at
    with changing(tournament.pk) as locked:
        locked.entrants.update(club="La Peña")
    with changing(tournament.pk) as locked:
        locked.options["target"] = 11
    assert fresh(tournament).revision == before.revision + 2


def test_on_a_spent_budget_onlookers_wait_and_whoever_acted_does_not(client, make_user, spent):
    tournament = make_tournament(entrants=[ana := make_user("ana"), *"BCD"], started=True)
    page, rounds = (reverse(f"tournaments:{name}", args=[tournament.pk]) for name in ("page", "rounds"))
    client.get(rounds)
    decide_round(tournament)
    assert "Results in: 0 of 2" in client.get(rounds).text
    client.force_login(tournament.organiser)
    assert "Every result is in" in client.get(rounds).text

    client.force_login(ana)
    assert "Yes, withdraw me" in client.get(page).text
    left = client.post(reverse("tournaments:leave", args=[tournament.pk]), follow=True)
    assert "You are no longer in this tournament." in left.text


def test_while_one_thread_reads_the_next_board_others_get_the_last(django_assert_num_queries):
    tournament = make_tournament(started=True)
    html("round", tournament)
    last = latest.board_of(tournament)
    decide_round(tournament)
    with last.replacing:
        assert latest.board_of(fresh(tournament)) is last
    board = latest.board_of(fresh(tournament))
    with django_assert_num_queries(0):
        assert all(meeting.decided for meeting in board.meetings(board.current))


def test_a_new_stage_never_waits_for_the_budget(spent):
    tournament = make_tournament(started=True)
    html("glance", tournament)
    control.pause(tournament_id=tournament.pk, by=tournament.organiser)
    assert "has paused" in html("glance", tournament)


def test_the_budget_allows_a_burst_and_then_its_share(monkeypatch):
    class Clocks:
        date = cpu = 100.0
        monotonic = staticmethod(lambda: Clocks.date)
        thread_time = staticmethod(lambda: Clocks.cpu)

    monkeypatch.setattr(budget, "time", Clocks)
    account = budget.Budget()
    for _ in range(1000):
        Clocks.date += 0.1
        if not account.is_spent:
            with account.charging():
                Clocks.cpu += 0.05
    assert Clocks.cpu - 100 == pytest.approx(100 * budget.SHARE_OF_A_CORE + budget.BURST_SECONDS, abs=0.1)


def test_the_boards_kept_are_bounded_and_the_least_used_goes(monkeypatch):
    monkeypatch.setattr(latest, "MAX_SIZE", 100)
    first, second, third = (make_tournament(entrants=0) for _ in range(3))
    boards = [latest.board_of(each) for each in (first, second, first, third)]
    assert latest.board_of(first) is boards[0]
    assert latest.board_of(second) is not boards[1]


def test_a_draft_is_fed_to_its_organisers_alone(make_user):
    draft, stranger = make_tournament(status="draft"), make_user()
    for name in PUBLIC | DESK:
        assert html(name, draft, draft.organiser) is not None
        assert html(name, draft, stranger) is html(name, draft) is None


@pytest.mark.parametrize("status", ["draft", "open"])
def test_a_dismissed_co_organiser_loses_the_desk_at_once(make_user, spent, status):
    tournament, helper = make_tournament(status=status), make_user()
    whose = {"tournament_id": tournament.pk, "by": tournament.organiser}
    assert not any(html(name, tournament, who) for name in DESK for who in (helper, None))
    organisers.appoint(**whose, name=helper.username)
    assert all(html(name, tournament, helper) is not None for name in DESK)
    organisers.dismiss(**whose, user_id=helper.pk)
    assert all(html(name, tournament, helper) is None for name in DESK)
    assert (html("terms", tournament, helper) is None) == (status == "draft")


def test_what_was_drawn_for_an_organiser_reaches_nobody_else():
    tournament = make_tournament(private=True, check_in_minutes=10)
    for name in PUBLIC:
        html(name, tournament, tournament.organiser)
        shown = html(name, tournament)
        assert not [each for each in (tournament.invitation, "/desk/", "/check-in/") if each in shown]


def test_check_in_opens_with_no_write(make_user, monkeypatch):
    ana, now = make_user(), timezone.now()
    tournament = make_tournament(entrants=[ana], check_in_minutes=10, starts_at=now + timedelta(minutes=11))
    assert "Check-in opens at" in html("own-entry", tournament, ana)
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(minutes=1))
    assert ">Check in<" in html("own-entry", tournament, ana)


def test_a_deleted_players_name_goes_at_once(make_user):
    tournament = make_tournament("knockout", [ana := make_user("anabel"), "B"], rounds_played=1)
    assert "anabel" in html("round", tournament)
    delete_account(ana)
    assert "anabel" not in html("round", tournament)
    assert "Deleted player" in html("round", tournament)
