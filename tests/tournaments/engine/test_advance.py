from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F
from django.utils import timezone

from games.matches.models import Match
from tests.tables import play_out
from tests.tournaments.building import decide_round, fresh, make_tournament, open_tables
from tournaments import tasks
from tournaments.engine import control, corrections, log, rounds
from tournaments.engine.advance import LOOK_AGAIN, advance
from tournaments.engine.audit import problem_with
from tournaments.engine.export import export_of
from tournaments.engine.results import Outcome
from tournaments.engine.snapshot import table_of
from tournaments.models import Place, Table, Tournament

pytestmark = pytest.mark.django_db

SHORT = {"online": True, "options": {"target": 1}}


def test_it_starts_on_time_and_only_online():
    soon = timezone.now() + timedelta(minutes=5)
    early, in_person = make_tournament(online=True, starts_at=soon), make_tournament()
    due = make_tournament(online=True)
    for tournament in (early, in_person, due, due):
        advance(tournament.pk)
    assert [(each.status, each.due_at) for each in map(fresh, [early, in_person])] == [
        ("open", soon),
        ("open", None),
    ]
    assert [table.match.status for table in open_tables(due)] == ["playing"] * 2
    assert Match.objects.count() == 2


def test_too_few_entrants_cancel_it_with_the_reason_in_its_log():
    tournament = make_tournament("swiss", 1, online=True)
    advance(tournament.pk)
    assert (fresh(tournament).status, fresh(tournament).due_at) == ("cancelled", None)
    assert "too few entrants" in log.wording(tournament.log.get())


def test_the_next_round_waits_for_the_break_and_for_a_pause():
    tournament = make_tournament(online=True, started=True, break_seconds=600)
    decide_round(tournament)
    advance(tournament.pk)
    assert tournament.rounds.count() == 1
    assert fresh(tournament).due_at > timezone.now()
    control.pause(tournament_id=tournament.pk, by=tournament.organiser)
    Table.objects.update(decided_at=F("decided_at") - timedelta(seconds=600))
    advance(tournament.pk)
    assert tournament.rounds.count() == 1
    control.resume(tournament_id=tournament.pk, by=tournament.organiser)
    assert fresh(tournament).due_at <= timezone.now()
    advance(tournament.pk)
    assert tournament.rounds.count() == 2


def test_a_match_that_ends_during_a_pause_counts():
    tournament = make_tournament("swiss", 2, **SHORT)
    advance(tournament.pk)
    control.pause(tournament_id=tournament.pk, by=tournament.organiser)
    advance(tournament.pk)
    assert fresh(tournament).due_at
    play_out(Match.objects.get())
    advance(tournament.pk)
    assert (open_tables(tournament), fresh(tournament).status) == ([], "paused")


def test_a_crash_during_the_draw_loses_no_result_and_leaves_it_due(monkeypatch):
    tournament = make_tournament("round-robin", 3, break_seconds=0, **SHORT)
    advance(tournament.pk)
    play_out(Match.objects.get())
    with monkeypatch.context() as dying:
        dying.setattr(rounds, "seat", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            advance(tournament.pk)
    assert tournament.rounds.count() == 1
    assert fresh(tournament).due_at <= timezone.now() + LOOK_AGAIN
    advance(tournament.pk)
    assert tournament.rounds.count() == 2
    assert sum(each["points"] for each in export_of(tournament)["standings"]) == 1


def test_a_tournament_that_fails_stops_no_other_and_is_tried_again_later(monkeypatch):
    bad, good = (make_tournament(online=True, due_at=timezone.now()) for _ in range(2))
    Tournament.objects.filter(pk=bad.pk).update(game="brisca")
    outcomes = {}
    monkeypatch.setattr(
        tasks, "enqueue", lambda _name, pk: outcomes.update({pk: tasks.advance.apply([pk]).state})
    )
    tasks.queue_due()
    assert outcomes == {bad.pk: "FAILURE", good.pk: "SUCCESS"}
    assert fresh(good).status == "running"
    assert fresh(bad).due_at > timezone.now()


@pytest.mark.django_db(transaction=True)
def test_advances_at_the_same_moment_do_each_thing_once():
    tournament, together = make_tournament("round-robin", 3, break_seconds=0, **SHORT), Barrier(3)

    def advance_with_the_others(_):
        together.wait()
        try:
            advance(tournament.pk)
        finally:
            connection.close()

    for number in (1, 2, 3, None):
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(advance_with_the_others, range(3)))
        if number:
            assert tournament.rounds.count() == Match.objects.count() == number
            play_out(open_tables(tournament)[0].match)
    assert [each.act for each in tournament.log.all()] == ["finished", *["drawn"] * 3, "started"]
    assert sum(each["points"] for each in export_of(tournament)["standings"]) == 3
    call_command("audit")


def test_it_ends_with_no_break_and_the_audit_accepts_only_logged_changes():
    tournament = make_tournament("knockout", 2, break_seconds=600, **SHORT)
    advance(tournament.pk)
    play_out(Match.objects.get())
    advance(tournament.pk)
    assert fresh(tournament).status == "finished"
    call_command("audit")

    table = Table.objects.get()
    Place.objects.update(place=3 - F("place"))
    with pytest.raises(CommandError, match="round 1, table 1 does not have the result of match"):
        call_command("audit")
    Place.objects.update(place=3 - F("place"))

    swapped = Outcome(table_of(table).places[::-1])
    corrections.correct(table_id=table.pk, by=tournament.organiser, outcome=swapped)
    assert problem_with(fresh(tournament)) is None
    tournament.entrants.update(final_place=3 - F("final_place"))
    assert problem_with(fresh(tournament)) == "its final places do not follow from its results"
    Place.objects.update(score=5)
    assert "does not have the result of match" in problem_with(fresh(tournament))
    Table.objects.update(match=None)
    assert "comes from no match" in problem_with(fresh(tournament))
    Place.objects.update(place=2)
    assert "malformed" in problem_with(fresh(tournament))
