"""Random results, walkovers, withdrawals and corrections, through the code that stores them."""

from random import Random

import pytest

from common.refusals import Refusal
from tests.tournaments.building import fresh, make_tournament, open_tables
from tournaments.engine import control, corrections, log, results
from tournaments.engine.audit import problem_with
from tournaments.engine.rehearsal import random_outcome
from tournaments.engine.rounds import draw_next
from tournaments.engine.snapshot import snapshot_of, table_of
from tournaments.formats.snapshot import Format
from tournaments.models import Place, Table

pytestmark = pytest.mark.django_db

SETUPS = [*((each.value, 2) for each in Format), ("swiss", 3), ("knockout", 4)]


def outcome_for(table, rng):
    entrants = table_of(table).entrants
    outcome = random_outcome(len(entrants), 21, rng)
    return results.Outcome(outcome.places, outcome.scores, [each for each in entrants if rng.random() < 0.1])


def in_any_order(event):
    """A table that is drawn again keeps its number, and so its place in the round."""
    return event.entrants, [(each.number, set(each.tables), each.byes) for each in event.rounds]


def correct_one(tournament, rng):
    if not (decided := list(Table.objects.exclude(decided_at=None).order_by("id"))):
        return
    table = rng.choice(decided)
    outcome = outcome_for(table, rng)
    try:
        preview = corrections.preview(table, outcome)
    except Refusal as refusal:
        if refusal.code != "unchanged":
            raise
        return
    corrections.correct(table_id=table.pk, by=tournament.organiser, outcome=outcome, replay=preview.begun)
    assert in_any_order(snapshot_of(tournament)) == in_any_order(preview.corrected)


def take_one_out(tournament, rng):
    if still_in := list(tournament.entrants.filter(status="entered")):
        act = rng.choice([control.withdraw, control.disqualify])
        act(entrant_id=rng.choice(still_in).pk, by=tournament.organiser)


def play_to_the_end(tournament, rng):
    for _ in range(400):
        if fresh(tournament).status == "finished":
            return
        chance = rng.random()
        if chance < 0.12:
            correct_one(tournament, rng)
        elif chance < 0.17:
            take_one_out(tournament, rng)
        elif tables := open_tables(tournament):
            table = rng.choice(tables)
            results.enter(table_id=table.pk, by=tournament.organiser, outcome=outcome_for(table, rng))
        else:
            draw_next(tournament_id=tournament.pk)
        gone = Place.objects.exclude(entrant__status="entered").filter(absent=False)
        assert not gone.filter(table__in=open_tables(tournament)).exists()
    pytest.fail("It did not finish.")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("system", "seats"), SETUPS)
def test_any_run_of_events_ends_with_places_that_pass_the_audit(system, seats, seed):
    rng = Random(f"{system} {seats} {seed}")
    size = rng.randint(5, 9)
    tournament = make_tournament(system, size, options={"seats": seats}, started=True)
    play_to_the_end(tournament, rng)
    assert problem_with(fresh(tournament)) is None
    correct_one(tournament, rng)
    play_to_the_end(tournament, rng)
    assert problem_with(fresh(tournament)) is None
    assert tournament.entrants.exclude(final_place=None).count() == size
    assert all(map(log.wording, tournament.log.all()))
