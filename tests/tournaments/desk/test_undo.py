"""Undo, as an organiser meets it. tests/tournaments/at_random tries it at random."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.personal_data import delete_account
from common.refusals import Refusal
from games.matches.models import Match
from games.matches.setup import seating
from tests.tournaments.building import decide_round, fresh, make_tournament, open_tables, play_round
from tests.tournaments.desk.pages import at, logged_in, press, stored, submit
from tournaments import tasks
from tournaments.desk import organisers, reports
from tournaments.desk.undo.undoing import undo
from tournaments.engine import control, corrections, journal, results
from tournaments.engine.advance import advance
from tournaments.engine.results import Outcome
from tournaments.entry import lineups, publishing, registration, roster
from tournaments.models import Journal, LogEntry, ResultReport

pytestmark = pytest.mark.django_db

WIN = Outcome((1, 2))


def last(tournament, act):
    return tournament.log.filter(act=act, undone=False).first()


def take_back(tournament, act, by=None):
    undo(tournament_id=tournament.pk, by=by or tournament.organiser, entry_id=last(tournament, act).pk)


def why_not(tournament, act, by=None):
    with pytest.raises(Refusal) as refused:
        take_back(tournament, act, by)
    return refused.value.message


def win(tournament, table):
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=WIN)


def test_the_button_undoes_the_act_that_it_was_beside_and_no_other():
    tournament = make_tournament(entrants=6, started=True)
    client, (first, second, third) = logged_in(tournament.organiser), open_tables(tournament)
    win(tournament, first)
    win(tournament, second)
    page, button = client.get(at(tournament, "desk")), at(tournament, "desk_undo", tournament.log.first().pk)
    win(tournament, third)

    for _tap in range(2):
        after = submit(client, page, button)
    assert open_tables(tournament) == [second]
    assert stored(second) == [(None, None, False)] * 2
    assert "Undone: Round 1, table 2" in after.text
    assert "/desk/undo/" not in after.text
    assert tournament.log.filter(act="undone", actor=tournament.organiser).count() == 1


def test_a_withdrawal_is_undone_from_the_log_after_results_at_other_tables(client):
    tournament = make_tournament(entrants=6, started=True)
    first = open_tables(tournament)[0]
    leaver = first.places.first().entrant
    control.withdraw(entrant_id=leaver.pk, by=tournament.organiser)
    decide_round(tournament)
    desk, link = logged_in(tournament.organiser), at(tournament, "desk_undo", last(tournament, "withdrew").pk)
    assert link in desk.get(at(tournament, "log")).text
    assert "/desk/undo/" not in client.get(at(tournament, "log")).text

    press(desk, link, link)
    leaver.refresh_from_db()
    assert (leaver.status, leaver.last_round, open_tables(tournament)) == ("entered", None, [first])
    page = desk.get(at(tournament, "log")).text
    assert f'<s class="muted">{leaver} withdrew.</s>' in page
    assert link not in page


def test_the_desk_says_what_stands_in_the_way_and_leads_there():
    tournament = make_tournament(entrants=4, rounds_played=1)
    client, result = logged_in(tournament.organiser), last(tournament, "entered")
    page = client.post(at(tournament, "desk_undo", result.pk), follow=True).text
    assert "Round 2 has been drawn since: undo that first." in page
    assert at(tournament, "desk_undo", last(tournament, "drawn").pk) in page

    for act in ("drawn", "entered"):
        take_back(tournament, act)
    assert why_not(tournament, "drawn") == "Table 1 has been given a result since: undo that first."
    for act in ("entered", "drawn", "started"):
        take_back(tournament, act)
    assert (fresh(tournament).status, tournament.rounds.count()) == ("open", 0)


def test_a_name_and_a_pause_hold_nothing_up():
    tournament = make_tournament(started=True)
    it = {"tournament_id": tournament.pk, "by": tournament.organiser}
    control.pause(**it)
    roster.rename(**it, entrant_id=tournament.entrants.first().pk, name="Los Ases", players={})
    for act in ("drawn", "started", "renamed"):
        take_back(tournament, act)
    assert set(tournament.log.filter(undone=False).values_list("act", flat=True)) == {"undone"}
    assert (fresh(tournament).status, str(tournament.entrants.first())) == ("open", "Player 1")


def test_no_report_is_discarded_unseen():
    tournament = make_tournament(entrants=4, started=True)
    client, (first, second) = logged_in(tournament.organiser), open_tables(tournament)
    button = at(tournament, "desk_undo", last(tournament, "drawn").pk)
    page = client.get(at(tournament, "desk"))
    for table in (first, second):
        reports.send(table=table, sender="a phone", outcome=WIN)
        page = submit(client, page, button)
        assert f"Win for {table.places.first().entrant}" in page.text
        assert tournament.rounds.exists()
    submit(client, page, button)
    assert not tournament.rounds.exists()
    assert not ResultReport.objects.exists()


def test_a_place_or_an_entry_that_was_taken_meanwhile_stands_in_the_way(make_user):
    ana, luis = make_user("ana"), make_user("luis")
    tournament = make_tournament(entrants=[ana, "Rosa"], capacity=2)
    who = {"tournament_id": tournament.pk}
    roster.remove(**who, by=tournament.organiser, entrant_id=tournament.entrants.first().pk)
    registration.enter(**who, user=ana)
    assert why_not(tournament, "removed") == "ana has entered since."
    registration.withdraw(**who, user=ana)
    registration.enter(**who, user=luis)
    assert why_not(tournament, "removed") == "This tournament is full."
    assert sorted(map(str, tournament.entrants.all())) == ["Rosa", "luis"]


def test_a_substitution_that_was_accepted_is_undone(make_user):
    ana, zoe = make_user("ana"), make_user("zoe")
    tournament = make_tournament(entrants=[ana, "Rosa"], started=True)
    member, it = ana.entries.get(), {"tournament_id": tournament.pk}
    lineups.invite_substitute(**it, by=tournament.organiser, member_id=member.pk, username="zoe")
    lineups.accept(**it, user=zoe, invitation_id=member.entrant.invitation.pk)
    take_back(tournament, "substituted")
    assert (ana.entries.get(), zoe.entries.count()) == (member, 0)


def test_it_is_not_unpublished_over_those_who_entered(make_user):
    tournament = make_tournament(entrants=0, status="draft")
    publishing.publish(tournament_id=tournament.pk, by=tournament.organiser)
    registration.enter(tournament_id=tournament.pk, user=make_user("ana"))
    assert why_not(tournament, "published") == "ana has entered since."


def test_undo_gives_nobody_a_power_that_they_lack(make_user):
    tournament, helper = make_tournament(), make_user("rosa")
    organisers.appoint(tournament_id=tournament.pk, by=tournament.organiser, name="rosa")
    assert "Only whoever created" in why_not(tournament, "appointed", helper)
    control.cancel(tournament_id=tournament.pk, by=tournament.organiser)
    others = [make_tournament(entrants=0, organiser=tournament.organiser) for _ in range(10)]
    assert "10 tournaments at a time" in why_not(tournament, "cancelled")
    control.cancel(tournament_id=others[0].pk, by=None)
    assert why_not(others[0], "cancelled") == "The site's staff cancelled this tournament."
    take_back(tournament, "cancelled", helper)
    assert fresh(tournament).status == "open"


def test_an_entry_from_an_older_release_has_no_undo():
    tournament = make_tournament(started=True)
    Journal.objects.all().delete()
    client = logged_in(tournament.organiser)
    assert all("/desk/undo/" not in client.get(at(tournament, page)).text for page in ("desk", "log"))
    assert why_not(tournament, "drawn") == "That can't be undone."


class TestOnline:
    @pytest.fixture
    def tournament(self, make_user):
        tournament = make_tournament("swiss", [make_user() for _ in range(4)], online=True)
        advance(tournament.pk)
        return tournament

    def begin(self, table):
        for seat in table.match.seated:
            seating.get_ready(match_id=table.match_id, user_id=seat.user_id, cut="")

    def test_the_site_does_not_redo_a_draw_or_a_start(self, tournament):
        client = logged_in(tournament.organiser)
        for act, status, told in (
            ("drawn", "paused", "until you resume"),
            ("started", "open", "until you start"),
        ):
            link = at(tournament, "desk_undo", last(tournament, act).pk)
            assert told in press(client, link, link).text
            advance(tournament.pk)
            assert (fresh(tournament).status, tournament.rounds.count()) == (status, 0)
        assert list(Match.objects.values_list("status", flat=True)) == ["aborted"] * 2
        press(client, at(tournament, "desk"), at(tournament, "desk_start"))
        assert fresh(tournament).status == "running"

    def test_a_match_that_has_begun_stands_in_the_way(self, tournament):
        self.begin(open_tables(tournament)[1])
        assert why_not(tournament, "drawn") == "Table 2's match has begun."
        assert not Match.objects.filter(status="aborted").exists()

    def test_a_cleared_result_comes_back_with_the_match_that_it_overruled(self, tournament):
        table = open_tables(tournament)[0]
        overruled = table.match_id
        win(tournament, table)
        corrections.clear(table_id=table.pk, by=tournament.organiser)
        advance(tournament.pk)
        take_back(tournament, "cleared")
        table.refresh_from_db()
        assert (table.match_id, Match.objects.filter(status="starting").count()) == (overruled, 1)

    @pytest.mark.parametrize("act", ["decided", "withdrew", "disqualified", "cancelled"])
    @pytest.mark.parametrize("begun", [True, False])
    def test_an_act_that_ended_a_match(self, tournament, act, begun):
        table, by = open_tables(tournament)[0], tournament.organiser
        if begun:
            self.begin(table)
        entrant_id = table.places.first().entrant_id
        {
            "decided": lambda: win(tournament, table),
            "withdrew": lambda: control.withdraw(entrant_id=entrant_id, by=by),
            "disqualified": lambda: control.disqualify(entrant_id=entrant_id, by=by),
            "cancelled": lambda: control.cancel(tournament_id=tournament.pk, by=by),
        }[act]()
        advance(tournament.pk)
        if begun:
            assert why_not(tournament, act) == "It ended the match at table 1, which can't be taken up again."
            return
        take_back(tournament, act)
        if act == "cancelled":
            control.resume(tournament_id=tournament.pk, by=by)
        advance(tournament.pk)
        assert [each.match.status for each in open_tables(tournament)] == ["starting"] * 2
        assert not any(seat.left for seat in open_tables(tournament)[0].match.seated)


class TestJournal:
    def test_it_covers_every_kind_of_row(self):
        kinds = set(apps.get_app_config("tournaments").get_models(include_auto_created=True))
        # No undo may bring back an offer, a revoked link or an announcement that was taken down.
        never_undone = {"LogEntry", "Journal", "Arrangement", "PersonalLink", "Announcement"}
        of_a_season = {"Season", "Season_co_organisers", "NameLink"}
        assert {each.__name__ for each in kinds ^ set(journal.KINDS)} == never_undone | of_a_season

    def test_a_result_reads_and_keeps_the_same_few_rows_in_any_field(self, monkeypatch):
        tournament, counted, read = make_tournament(entrants=32, rounds_played=1), [], journal.read
        monkeypatch.setattr(journal, "read", lambda rows: counted.extend(found := read(rows)) or found)
        win(tournament, open_tables(tournament)[0])
        assert len(counted) == 2 * len(["table", "place", "place"])
        assert len(journal.changes_in(Journal.objects.latest("pk"))) == 3

    def test_a_players_entry_and_the_sites_look_keep_none(self, make_user):
        running, coming = make_tournament(online=True, started=True), make_tournament()
        with CaptureQueriesContext(connection) as queries:
            advance(running.pk)
            registration.enter(tournament_id=coming.pk, user=make_user())
        assert not [each for each in queries if "journal" in each["sql"] or '"last" FROM' in each["sql"]]

    def test_it_goes_with_an_account_that_it_names(self, make_user):
        ana = make_user("ana")
        tournament, other = make_tournament(entrants=[ana, "Rosa"]), make_tournament(started=True)
        roster.remove(
            tournament_id=tournament.pk, by=tournament.organiser, entrant_id=ana.entries.get().entrant_id
        )
        delete_account(ana)
        assert set(Journal.objects.values_list("entry__tournament", flat=True)) == {other.pk}

    def test_a_row_that_has_since_been_given_a_deleted_rows_id_is_left_alone(self):
        """SQLite gives such ids out again after a migration that rebuilds their table."""
        tournament, other = make_tournament(), make_tournament(entrants=0)
        entrant_id = tournament.entrants.last().pk
        roster.remove(tournament_id=tournament.pk, by=tournament.organiser, entrant_id=entrant_id)
        stranger = other.entrants.create(pk=entrant_id, name="Rosa")
        assert why_not(tournament, "removed") == "What it changed has changed again since."
        assert other.entrants.get() == stranger

    def test_it_does_not_grow_for_ever(self, monkeypatch):
        running, ended, just_ended = (make_tournament(entrants=2, started=True) for _ in range(3))
        decide_round(running)
        play_round(ended)
        LogEntry.objects.update(at=timezone.now() - journal.KEPT_FOR - timedelta(hours=1))
        play_round(just_ended)
        monkeypatch.setattr(journal, "MAX_ACTS", 2)
        tasks.forget_old_journals()
        kept = [[each.act for each in t.log.exclude(journal=None)] for t in (running, ended, just_ended)]
        assert kept == [["entered", "drawn"], [], ["finished", "entered"]]
