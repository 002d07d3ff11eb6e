"""Moves that are made together, and the batcher that gathers them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone, translation

from common.refusals import Refusal
from games.matches.models import Match, Move
from games.matches.output import audit
from games.matches.play import batching, leaving, moves, presence, reading, store
from games.matches.play.changes import locked, save_and_publish
from games.matches.play.decide import Attempt, Change
from games.matches.timing import downtime
from tests.half_written.listening import listening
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
    """Those that were stored."""
    return {
        attempt for attempt, outcome in moves.make_together(*arguments).items() if type(outcome) is Change
    }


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

    read = reading.read_matches([*ids, "nowhere"])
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
    # SQLite has two statements for each move.
    with django_assert_num_queries(2 if DATABASE_URL else 1 + 2 * len(tables)):
        assert make_moves(attempts) == set(attempts)


def test_copies_of_a_move_in_one_batch_are_made_once(tables):
    first = attempt_at(tables[0])
    assert make_moves([first, attempt_at(tables[0])]) == {first}
    assert Move.objects.count() == 1


def test_a_bad_move_or_a_damaged_match_spoils_no_other_and_the_damage_is_logged(tables, caplog):
    good, damaged, stale = attempt_at(tables[0]), attempt_at(tables[1]), attempt_at(tables[2], version=0)
    Match.objects.filter(pk=damaged.match_id).update(state={})
    outcomes = moves.make_together([damaged, stale, Attempt("nowhere", 0, None), good])
    kinds = {attempt: type(outcome) for attempt, outcome in outcomes.items()}
    assert kinds == {damaged: moves.MoveFailed, stale: Refusal, good: Change}
    assert moved() == {good.match_id}
    [logged] = caplog.records
    assert damaged.match_id in logged.getMessage()
    assert logged.exc_info


def test_a_batch_takes_every_kind_of_move_but_the_last(users, tables):
    late, after_a_timeout, _ = tables
    let_time_pass(late.turn_seconds + 1)
    Match.objects.exclude(pk=late.pk).update(turn_ends_at=timezone.now())
    after_a_timeout.seats.update(timeouts=1)
    before_a_bot = start_match(users[:1], bots=["casual"])
    if before_a_bot.seat_to_move.bot:
        before_a_bot = play_turn(before_a_bot)
    ending = Attempt(**last_move(start_match(users[:2], "mentiroso")).keywords)

    attempts = list(map(attempt_at, [late, after_a_timeout, before_a_bot]))
    assert make_moves([*attempts, ending]) == set(attempts)
    assert fresh(late).chairs[late.seat_to_move.number].reserve_left == late.clock.reserve - 1
    assert sorted(seat.timeouts for seat in fresh(after_a_timeout).seated) == [0, 1]


def test_no_move_is_stored_before_an_outage_is_credited(tables):
    let_time_pass(5, site_up=False)
    assert make_moves([attempt_at(tables[0])]) == moved() == set()
    downtime.credit_outage()
    assert make_moves([attempt_at(tables[0])])


def test_a_change_between_the_read_and_the_write_is_not_overwritten(users, tables, monkeypatch):
    def resign_first(*arguments, commit=store.commit, **named):
        leaving.resign(match_id=tables[0].id, user_id=users[0].pk)
        return commit(*arguments, **named)

    attempts = list(map(attempt_at, tables))
    monkeypatch.setattr(store, "commit", resign_first)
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
    """Gives attempts to one process's batcher all at once, and returns what each raised."""

    async def together(attempts):
        return await asyncio.gather(*map(batcher.make, attempts), return_exceptions=True)

    batcher = batching.Batcher()
    yield lambda *attempts: asyncio.run(together(attempts))
    batcher._thread.submit(lambda: connection.close()).result()


def test_each_mover_in_a_crowd_gets_its_own_answer(send, tables, monkeypatch):
    monkeypatch.setattr(batching, "MOVES_AT_A_TIME", 2)
    answers = send(attempt_at(tables[0]), attempt_at(tables[1], version=0), attempt_at(tables[2]))
    assert [answer and answer.code for answer in answers] == [None, "stale", None]


def test_a_long_queue_goes_in_halves(send, tables, monkeypatch):
    def make_together(attempts, known):
        sizes.append(len(attempts))
        return moves.make_together(attempts, known)

    sizes = []
    monkeypatch.setattr(batching, "ENOUGH_MOVES", 1)
    monkeypatch.setattr(batching, "make_together", make_together)
    answers = send(*(attempt_at(match, version=0) for match in tables * 4))
    assert (sizes, {answer.code for answer in answers}) == ([6, 3, 2, 1], {"stale"})


def test_a_match_is_read_again_only_once_another_process_has_moved(send, tables, monkeypatch):
    def read(ids, read_matches=reading.read_matches):
        reads.append(ids)
        return read_matches(ids)

    match, reads = tables[0], []
    monkeypatch.setattr(reading, "read_matches", read)
    for _ in range(3):
        assert send(attempt_at(fresh(match))) == [None]
    assert len(reads) == 1

    play_turn(fresh(match))
    assert send(attempt_at(fresh(match))) == [None]
    assert len(reads) == 2
    assert audit.problem_with(fresh(match)) is None


def test_a_remembered_match_never_overwrites_a_newer_one(send, tables, users):
    match = tables[0]
    assert send(attempt_at(match)) == [None]
    presence.arrive(match_id=match.id, user_id=users[0].pk, channel="a socket")  # the version stays
    newer = fresh(match)
    assert send(attempt_at(newer)) == [None]
    assert fresh(match).revision == newer.revision + 1

    with locked(match.id) as newer:
        newer.seats.update(timeouts=1)
        save_and_publish(newer)
    assert send(attempt_at(fresh(match))) == [None]
    assert match.seats.get(number=newer.seat_to_move.number).timeouts == 0


def test_a_stored_move_is_acknowledged_though_anothers_second_read_fails(send, tables, users, monkeypatch):
    def lose_the_connection(ids):
        raise OperationalError

    current, outdated, *_ = tables
    assert send(attempt_at(current), attempt_at(outdated)) == [None, None]
    presence.arrive(match_id=outdated.id, user_id=users[0].pk, channel="a socket")
    attempts = attempt_at(fresh(current)), attempt_at(fresh(outdated))
    monkeypatch.setattr(reading, "read_matches", lose_the_connection)
    assert send(*attempts)[0] is None


def test_a_remembered_match_never_gives_a_refusal(send, tables, users):
    match = tables[0]
    assert send(attempt_at(match)) == [None]
    out_of_turn = attempt_at(fresh(match), user_id=match.seat_to_move.user_id)
    play_turn(fresh(match))
    assert send(out_of_turn)[0].code == "stale"


def test_each_refusal_in_a_batch_is_in_its_senders_language(send, tables):
    attempts = []
    for language, match in zip(["es", "en"], tables, strict=False):
        with translation.override(language):
            attempts.append(attempt_at(match, user_id=None))
    assert [refusal.message for refusal in send(*attempts)] == ["No es tu turno.", "It is not your turn."]


def test_a_move_against_a_bot_is_decided_once_and_queues_the_bot(send, users, monkeypatch):
    def decide(*arguments, decide=moves.decide):
        decided.append(arguments)
        return decide(*arguments)

    match, decided = start_match(users[:1], bots=["casual"]), []
    if match.seat_to_move.bot:
        match = play_turn(match)
    let_time_pass(0)
    monkeypatch.setattr(moves, "decide", decide)
    with listening() as heard:
        assert send(attempt_at(match)) == [None]
    assert (len(decided), heard["games.matches.tasks.play_site_turn", match.id, match.version + 1]) == (1, 1)


def test_the_last_move_and_a_move_for_no_match_get_their_answers(send, users):
    ending = Attempt(**last_move(start_match(users[:2], "mentiroso")).keywords)
    made, refused = send(ending, Attempt("nowhere", 0, None))
    assert (made, refused.code, Match.objects.get().status) == (None, "not_found", "finished")


def test_a_batch_that_cannot_be_stored_fails_only_the_move_at_fault(send, tables, monkeypatch, caplog):
    def commit(changes, commit=store.commit, **named):
        if any(change.match == tables[1] for change in changes):
            raise OverflowError
        return commit(changes, **named)

    monkeypatch.setattr(store, "commit", commit)
    assert [answer and type(answer) for answer in send(*map(attempt_at, tables))] == [
        None,
        OverflowError,
        None,
    ]
    assert moved() == {tables[0].id, tables[2].id}
    assert "OverflowError" in caplog.text
