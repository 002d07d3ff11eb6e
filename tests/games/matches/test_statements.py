"""The hand-written statements read and write just what the ORM would."""

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.matches import leaving, play, statements
from games.matches.models import Match
from games.matches.refusals import Refusal
from tests.tables import fresh, let_time_pass, play_turn, start_match


def fields(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def move_of(match):
    user_id, move = match.seat_to_move.user_id, play.choose_move(match)
    return {"match_id": match.id, "user_id": user_id, "version": match.version, "move": move}


def test_a_match_is_read_as_the_orm_reads_it(users):
    match = play_turn(start_match(users[:3], bots=["casual"]))
    leaving.resign(match_id=match.id, user_id=users[1].pk)
    match, read = fresh(match), statements.read_match(match.id)

    assert repr(fields(read)) == repr(fields(match))
    assert repr(list(map(fields, read.seated))) == repr(list(map(fields, match.seated)))
    assert [(seat.user, seat.name) for seat in read.seated] == [
        (seat.user, seat.name) for seat in match.seated
    ]
    assert statements.read_match("nowhere") is None


@pytest.mark.parametrize("game", ["escoba", "mentiroso"])
def test_every_move_is_stored_as_it_would_be_under_the_lock(users, game, monkeypatch):
    def stored():
        return fields(fresh(match)), list(
            match.moves.values("version", "seat", "move", "auto", "events", "made_at")
        )

    match = start_match(users[:2], game)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    let_time_pass(0)
    for _ in range(40):  # into Escoba's second hand
        move = move_of(match)
        with transaction.atomic(), monkeypatch.context() as patch:
            patch.setattr(statements, "store_move", lambda *arguments, **named: False)
            play.make_move(**move)
            expected = stored()
            transaction.set_rollback(True)
        play.make_move(**move)
        assert stored() == expected
        if (match := fresh(match)).is_over:
            break


def test_a_change_between_the_read_and_the_write_is_not_overwritten(users):
    match = start_match(users[:2])
    let_time_pass(0)
    move, interruptions = move_of(match), [users[0].pk]

    def resign_first(execute, sql, *arguments):
        if f"UPDATE {Match._meta.db_table}" in sql and interruptions:
            leaving.resign(match_id=match.id, user_id=interruptions.pop())
        return execute(sql, *arguments)

    with connection.execute_wrapper(resign_first), pytest.raises(Refusal) as refusal:
        play.make_move(**move)
    assert (refusal.value.code, fresh(match).status, match.moves.count()) == ("stale", "finished", 0)
