from copy import deepcopy
from datetime import timedelta

import pytest

from common.refusals import Refusal
from games.matches.play.changes import find
from games.matches.play.decide import TIMEOUTS_TO_LEAVE, Attempt, Mover, decide
from games.matches.play.moves import choose_move
from tests.tables import expert_to_move, start_match


def attempt_by(mover, match):
    return Attempt(match.id, match.version, choose_move(match), match.seat_to_move.user_id, mover)


def contents(match):
    rows = [match, *match.seated]
    return deepcopy([[getattr(row, field.attname) for field in row._meta.concrete_fields] for row in rows])


@pytest.mark.parametrize(("mover", "ending"), [(Mover.PERSON, None), (Mover.CLOCK, "abandoned")])
def test_deciding_needs_no_database_and_leaves_its_match_alone(users, django_db_blocker, mover, ending):
    match = start_match(users[:2])
    match.seats.update(timeouts=TIMEOUTS_TO_LEAVE - 1)
    match = find(match.id)
    before, position = contents(match), match.position
    with django_db_blocker.block():
        change = decide(match, attempt_by(mover, match), match.turn_ends_at + timedelta(seconds=10))

    assert (contents(match), match.position) == (before, position)
    assert (change.match.version, change.match.revision) == (match.version + 1, match.revision + 1)
    assert (change.ending, change.move.auto) == (ending, mover is Mover.CLOCK)
    assert (change.seat.reserve_left, change.seat.timeouts) == ((0, 3) if ending else (50, 0))


def test_the_site_never_moves_for_a_person_nor_the_clock_for_a_bot(users):
    for mover, match in [(Mover.SITE, start_match(users[:2])), (Mover.CLOCK, expert_to_move(users[2]))]:
        move = match.position.view(match.position.turn)["legal"][0]
        with pytest.raises(Refusal, match="not your turn"):
            decide(match, Attempt(match.id, match.version, move, by=mover), match.started_at)
