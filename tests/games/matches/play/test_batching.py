"""The quick way stores just what the lock's way would, and leaves every other move alone."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.matches.models import Match, Move
from games.matches.output import audit
from games.matches.play import batching, leaving
from games.matches.play import store as statements
from games.matches.play.batching import Attempt
from games.matches.play.changes import locked, save_and_publish
from games.matches.timing import downtime, presence
from tests.half_written.moves import last_move, next_move
from tests.running_site import DATABASE_URL
from tests.tables import fresh, let_time_pass, play_turn, start_match


@pytest.fixture(autouse=True)
def _site_stays_up(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


@pytest.fixture
def tables(users):
    matches = [start_match(users[:2]) for _ in range(3)]
    let_time_pass(0)
    return matches


def fields(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def attempt_at(match, **changes):
    return Attempt(**next_move(match).keywords | changes)


def make_moves(*arguments):
    return set(batching.make_moves(*arguments))


def moved():
    return set(Move.objects.values_list("match", flat=True))


def test_matches_are_read_as_the_orm_reads_them(users, tables):
    def described(match):
        seats = [(fields(seat), seat.user, seat.name) for seat in match.seated]
        return repr((fields(match), seats))

    varied = play_turn(start_match(users[:3], bots=["casual"]))
    leaving.resign(match_id=varied.id, user_id=users[1].pk)
    tables[0].seats.all().delete()
    ids = [match.id for match in [varied, *tables]]

    read = statements.read_matches([*ids, "nowhere"])
    assert {key: described(match) for key, match in read.items()} == {
        key: described(Match.objects.get(pk=key)) for key in ids
    }


@pytest.mark.parametrize(("game", "target"), [("escoba", 21), ("mentiroso", 5)])
def test_every_move_is_stored_as_it_would_be_under_the_lock(users, game, target):
    def stored():
        return fields(fresh(match)), fields(match.moves.last()) | {"id": None}

    match = start_match(users[:2], game, options={"target": target})
    let_time_pass(0)
    while match.version < match.hand_version + 2 or match.position.hand_number == 1:
        move = next_move(match)
        with transaction.atomic():
            move()
            expected = stored()
            transaction.set_rollback(True)
        assert make_moves([Attempt(**move.keywords)])
        assert stored() == expected
        match = fresh(match)


def test_any_number_of_moves_share_a_read_and_a_commit(tables, django_assert_num_queries):
    attempts = list(map(attempt_at, tables))
    # SQLite has two statements for each move, and the two ends of a savepoint.
    with django_assert_num_queries(2 if DATABASE_URL else 3 + 2 * len(tables)):
        assert make_moves(attempts) == set(attempts)


def test_copies_of_a_move_in_one_batch_are_made_once(tables):
    first = attempt_at(tables[0])
    assert make_moves([first, attempt_at(tables[0])]) == {first}
    assert Move.objects.count() == 1


def test_a_bad_move_or_a_damaged_match_spoils_no_other(tables):
    good, damaged, stale = attempt_at(tables[0]), attempt_at(tables[1]), attempt_at(tables[2], version=0)
    Match.objects.filter(pk=damaged.match_id).update(state={})
    assert make_moves([damaged, stale, Attempt("nowhere", None, 0, None), good]) == {good}
    assert moved() == {good.match_id}


def test_other_kinds_of_move_are_left_for_the_lock(users, tables):
    late, after_a_timeout, _ = tables
    let_time_pass(late.turn_seconds + 1)
    Match.objects.exclude(pk=late.pk).update(turn_ends_at=timezone.now())
    after_a_timeout.seats.update(timeouts=1)
    before_a_bot = start_match(users[:1], bots=["casual"])
    if before_a_bot.seat_to_move.bot:
        before_a_bot = play_turn(before_a_bot)
    ending = Attempt(**last_move(start_match(users[:2], "mentiroso")).keywords)

    before = Move.objects.count()
    assert make_moves([*map(attempt_at, [late, after_a_timeout, before_a_bot]), ending]) == set()
    assert Move.objects.count() == before


def test_no_move_is_stored_before_an_outage_is_credited(tables):
    let_time_pass(5, site_up=False)
    assert make_moves([attempt_at(tables[0])]) == moved() == set()
    downtime.credit_outage()
    assert make_moves([attempt_at(tables[0])])


def test_a_change_between_the_read_and_the_write_is_not_overwritten(users, tables, monkeypatch):
    def resign_first(*arguments, store=statements.store_moves, **named):
        leaving.resign(match_id=tables[0].id, user_id=users[0].pk)
        return store(*arguments, **named)

    attempts = list(map(attempt_at, tables))
    monkeypatch.setattr(statements, "store_moves", resign_first)
    assert make_moves(attempts) == set(attempts[1:])
    assert (fresh(tables[0]).status, moved()) == ("finished", {match.id for match in tables[1:]})


@pytest.mark.skipif(not DATABASE_URL, reason="SQLite has one lock for all")
def test_a_locked_match_holds_up_no_other(transactional_db, tables):
    attempts = list(map(attempt_at, tables))
    with ThreadPoolExecutor(1) as thread, locked(tables[0].id):
        made = thread.submit(make_moves, attempts)
        thread.submit(lambda: connection.close())
        assert made.result(timeout=30) == set(attempts[1:])


@pytest.fixture
def send(transactional_db):
    """Gives attempts to one process's batches all at once, and returns their answers."""

    async def together(attempts):
        return await asyncio.gather(*map(batches.make, attempts))

    batches = batching.Batches()
    yield lambda *attempts: asyncio.run(together(attempts))
    batches._thread.submit(lambda: connection.close()).result()


def test_each_mover_in_a_crowd_gets_its_own_answer(send, tables, monkeypatch):
    monkeypatch.setattr(batching, "MOVES_AT_A_TIME", 2)
    answers = send(attempt_at(tables[0]), attempt_at(tables[1], version=0), attempt_at(tables[2]))
    assert answers == [True, False, True]


def test_a_match_is_read_again_only_once_another_process_has_moved(send, tables, monkeypatch):
    def read(ids, read_matches=statements.read_matches):
        reads.append(ids)
        return read_matches(ids)

    match, reads = tables[0], []
    monkeypatch.setattr(statements, "read_matches", read)
    for _ in range(3):
        assert send(attempt_at(fresh(match))) == [True]
    assert len(reads) == 1

    play_turn(fresh(match))
    assert send(attempt_at(fresh(match))) == [True]
    assert len(reads) == 2
    assert audit.problem_with(fresh(match)) is None


def test_a_remembered_match_never_overwrites_a_newer_one(send, tables, users):
    match = tables[0]
    assert send(attempt_at(match)) == [True]
    presence.arrive(match_id=match.id, user_id=users[0].pk, channel="a socket")  # the version stays
    newer = fresh(match)
    assert send(attempt_at(newer)) == [True]
    assert fresh(match).revision == newer.revision + 1

    with locked(match.id) as newer:
        newer.seats.update(timeouts=1)  # which leaves the next move for the lock
        save_and_publish(newer)
    assert send(attempt_at(fresh(match))) == [False]
    assert match.moves.count() == 2
