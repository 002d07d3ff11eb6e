from functools import partial

import pytest
from django.utils import translation

from common.refusals import Refusal
from games.matches.models import Match
from tests.tournaments.building import decide_round, fresh, make_tournament, open_tables, play_round
from tournaments.engine import control, corrections, log, results
from tournaments.engine.advance import advance
from tournaments.engine.rounds import draw_next
from tournaments.engine.snapshot import table_of
from tournaments.engine.start import start

pytestmark = pytest.mark.django_db


def test_nobody_but_an_organiser_can_do_any_of_it(make_user):
    ana, staff = make_user(), make_user(is_staff=True, is_superuser=True)
    tournament = make_tournament("swiss", [ana, "Luis", "Eva", "Paco"], rounds_played=1)
    luis, swapped = tournament.entrants.get(seed=2), results.Outcome([2, 1])
    whole = [start, draw_next, control.pause, control.resume, control.cancel]
    for act in [
        *(partial(act, tournament_id=tournament.pk) for act in whole),
        *(partial(act, entrant_id=luis.pk) for act in [control.disqualify, control.withdraw]),
        partial(results.enter, table_id=open_tables(tournament)[0].pk, outcome=swapped),
        partial(corrections.correct, table_id=luis.places.first().table_id, outcome=swapped),
    ]:
        for user in (ana, staff):
            with pytest.raises(Refusal) as refused:
                act(by=user)
            assert refused.value.code == "forbidden"
    assert fresh(tournament).revision == tournament.revision


def test_a_pause_takes_results_but_draws_nothing_and_every_act_is_logged(make_user):
    tournament, helper = make_tournament(started=True), make_user()
    tournament.co_organisers.add(helper)
    control.pause(tournament_id=tournament.pk, by=helper)
    decide_round(tournament)
    with pytest.raises(Refusal, match="is paused"):
        draw_next(tournament_id=tournament.pk, by=helper)
    control.resume(tournament_id=tournament.pk, by=helper)
    control.disqualify(entrant_id=tournament.entrants.first().pk, by=helper)
    control.cancel(tournament_id=tournament.pk, by=helper)
    with translation.override("es"):
        assert [log.wording(entry) for entry in tournament.log.filter(actor=helper)] == [
            "Se canceló el torneo.",
            "Se descalificó a Player 1.",
            "Se reanudó el torneo.",
            "Se puso en pausa el torneo.",
        ]


def test_an_entrant_who_withdraws_loses_the_open_table_and_is_never_drawn_again(make_user):
    ana = make_user()
    tournament = make_tournament("swiss", [ana, *"BCDEF"], started=True)
    entrant = tournament.entrants.get(seed=1)
    control.withdraw(entrant_id=entrant.pk, by=ana)
    assert table_of(entrant.places.get().table).places == (2, 1)
    with pytest.raises(Refusal, match="is not playing"):
        control.withdraw(entrant_id=entrant.pk, by=ana)
    while play_round(tournament):
        pass
    assert entrant.places.get().absent


def test_a_larger_table_plays_on_without_someone_who_was_disqualified():
    tournament = make_tournament("swiss", 3, game="mentiroso", options={"seats": 3}, started=True)
    [table] = open_tables(tournament)
    cheat = table_of(table).entrants[0]
    control.disqualify(entrant_id=cheat, by=tournament.organiser)
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=results.Outcome([1, 3, 2]))
    assert (table_of(table).places, table_of(table).absent) == ((3, 2, 1), (cheat,))


def test_a_champion_who_is_disqualified_after_the_end_loses_the_title():
    tournament = make_tournament("round-robin", 3, rounds_played=3)
    control.disqualify(entrant_id=tournament.entrants.get(final_place=1).pk, by=tournament.organiser)
    assert tournament.entrants.get(final_place=1).seed == 2


def test_cancelling_calls_off_the_live_matches():
    tournament = make_tournament(online=True, started=True)
    advance(tournament.pk)
    control.cancel(tournament_id=tournament.pk, by=tournament.organiser)
    advance(tournament.pk)
    assert list(Match.objects.values_list("status", flat=True)) == ["aborted"] * 2
    assert fresh(tournament).due_at is None


def test_a_draft_that_is_cancelled_stays_unlisted():
    tournament = make_tournament(status="draft")
    control.cancel(tournament_id=tournament.pk, by=tournament.organiser)
    assert fresh(tournament).private


def test_a_cancellation_keeps_its_reason_on_one_line_and_refuses_a_long_one():
    tournament = make_tournament()
    with pytest.raises(Refusal, match="up to 200 characters"):
        control.cancel(tournament_id=tournament.pk, by=tournament.organiser, reason="x" * 201)
    assert fresh(tournament).status == "open"
    control.cancel(tournament_id=tournament.pk, by=tournament.organiser, reason=" The bar\r\nis shut ")
    assert fresh(tournament).cancel_reason == "The bar is shut"
