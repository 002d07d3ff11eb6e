import pytest
from django.db import connection

from common.process_pool import think
from common.refusals import Refusal
from tests.tournaments.building import by_seed, decide_round, fresh, make_tournament, open_tables
from tournaments.engine import control, results
from tournaments.engine.export import export_of
from tournaments.engine.results import Outcome
from tournaments.engine.rounds import draw_next
from tournaments.engine.snapshot import table_of
from tournaments.engine.start import start

pytestmark = pytest.mark.django_db


def enter(tournament, table, outcome):
    results.enter(table_id=table.pk, by=tournament.organiser, outcome=outcome)


def test_the_next_round_waits_for_every_result():
    tournament = make_tournament("swiss", 6, started=True)
    enter(tournament, open_tables(tournament)[0], Outcome([1, 2]))
    with pytest.raises(Refusal, match="Round 1 still has 2 tables without a result"):
        draw_next(tournament_id=tournament.pk)


def test_a_draw_holds_no_transaction_and_is_made_again_if_someone_leaves_meanwhile(monkeypatch):
    tournament = make_tournament("swiss", 6, started=True)
    decide_round(tournament)
    leaver, depths = tournament.entrants.first(), []

    def pair_while_someone_leaves(pair, event):
        depths.append(len(connection.atomic_blocks))
        if len(depths) == 1:
            control.withdraw(entrant_id=leaver.pk, by=tournament.organiser)
        return think(pair, event)

    monkeypatch.setattr("tournaments.engine.rounds.think", pair_while_someone_leaves)
    drawn = draw_next(tournament_id=tournament.pk)
    assert depths == [len(connection.atomic_blocks)] * 2
    assert drawn.places.count() == 5
    assert not drawn.places.filter(entrant=leaver).exists()


def test_a_draw_makes_no_query_for_each_table(django_assert_max_num_queries):
    counts = set()
    for size in (4, 40):
        tournament = make_tournament("swiss", size)
        start(tournament_id=tournament.pk)
        with django_assert_max_num_queries(25) as queries:  # with its journal's and its calls'
            draw_next(tournament_id=tournament.pk)
        counts.add(len(queries))
    assert len(counts) == 1


@pytest.mark.parametrize(("size", "byes"), [(5, 3), (11, 5), (90, 38)])
def test_a_knockouts_byes_go_to_the_top_seeds(size, byes):
    first = make_tournament("knockout", size, started=True).rounds.get()
    seeds = first.places.filter(table=None).values_list("entrant__seed", flat=True)
    assert sorted(seeds) == list(range(1, byes + 1))


def test_bad_results_are_refused_by_their_cause():
    tournament = make_tournament("knockout", 4, started=True)
    table = open_tables(tournament)[0]
    for outcome, cause in [
        (Outcome([1]), "a place from 1 to 2"),
        (Outcome([0, 1]), "a place from 1 to 2"),
        (Outcome([1, 3]), "a place from 1 to 2"),
        (Outcome([1, 2], [21]), "every entrant's score"),
        (Outcome([1, 2], [21, -1]), "from 0 to 9999"),
        (Outcome([1, 2], [10**12, 0]), "from 0 to 9999"),
        (Outcome([1, 2], absent=[0]), "drawn at this table"),
        (Outcome([1, 1]), "can't end in a tie"),
        (Outcome([2, 2]), "can't end in a tie"),
    ]:
        with pytest.raises(Refusal, match=cause):
            enter(tournament, table, outcome)
    assert table_of(table).places is None


def test_a_result_can_be_sent_twice_but_not_overwritten():
    tournament = make_tournament(started=True)
    table = open_tables(tournament)[0]
    enter(tournament, table, by_seed(table))
    enter(tournament, table, by_seed(table))
    with pytest.raises(Refusal, match="Correct it instead"):
        enter(tournament, table, Outcome([2, 1]))
    assert (table_of(table).places, table_of(table).scores) == ((1, 2), (21, 18))


def test_whoever_is_absent_comes_last_and_the_export_calls_it_a_walkover():
    tournament = make_tournament("swiss", 3, started=True)
    [table] = open_tables(tournament)
    first, second = table_of(table).entrants
    enter(tournament, table, Outcome([1, 1], absent=[first]))
    [exported] = export_of(tournament)["rounds"]
    wanted = {"entrants": [first, second], "places": [2, 1], "scores": None, "walkover": True}
    assert exported["tables"][0].items() >= wanted.items()
    assert exported["byes"] == [tournament.entrants.get(seed=3).pk]


def test_the_last_round_ends_it_with_final_places():
    tournament = make_tournament("round-robin", 4, rounds_played=3)
    assert (tournament.status, tournament.due_at) == ("finished", None)
    assert [each.final_place for each in tournament.entrants.all()] == [1, 2, 3, 4]
    with pytest.raises(Refusal, match="has ended"):
        draw_next(tournament_id=tournament.pk)
    assert fresh(tournament).finished_at == tournament.finished_at
