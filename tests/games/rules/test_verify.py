from functools import cache

import pytest

from games.rules.errors import BadRecord
from games.rules.record import Replay, write_record
from games.rules.result import Reason, conclude
from games.rules.verify import verify_record
from tests.games.rules.positions import ESCOBA, MENTIROSO, simulated, through_json

both_games = pytest.mark.parametrize("game", [ESCOBA, MENTIROSO], ids=lambda game: game.name)


@cache
def match_of(game):
    return simulated(game, {"target": 7 if game is ESCOBA else 2})


def record_of(game, *, moves=None, reason=Reason.TARGET, left=(), dealt=True):
    match = match_of(game)
    replay = Replay(game, match.options, match.shuffle)
    replay.play_all(match.moves[:moves])
    record = write_record(
        game=game,
        options=match.options,
        players=[{"name": "ana"}, {"name": "luis"}],
        shuffle=match.shuffle,
        moves=match.moves[:moves],
        result=conclude(game, match.options, replay.position if dealt else None, reason, left),
        dealt=dealt,
    )
    return through_json(record)


def put(record, path, change):
    *parents, key = path
    for parent in parents:
        record = record[parent]
    record[key] = change(record[key]) if callable(change) else change


@both_games
@pytest.mark.parametrize(
    "ending",
    [
        {},
        {"moves": 0, "reason": Reason.RESIGNED, "left": [1]},
        {"moves": 36, "reason": Reason.ABANDONED, "left": [0]},
        {"moves": 5, "reason": Reason.ABORTED},
        {"moves": 0, "reason": Reason.ABORTED, "dealt": False},
    ],
)
def test_every_way_to_end_verifies(game, ending):
    record = record_of(game, **ending)
    verify_record(record)
    unfinished = [hand for hand in record["hands"] if hand["points"] is None]
    assert len(unfinished) == ("moves" in ending and ending.get("dealt", True))


def test_keys_that_we_do_not_know_are_ignored():
    record = record_of(ESCOBA)
    for part in (
        record,
        record["players"][0],
        record["hands"][0],
        record["hands"][0]["moves"][0],
        record["result"],
    ):
        part["comment"] = "later releases may add keys"
    verify_record(record)


def test_a_third_timeout_may_finish_the_match():
    record = record_of(ESCOBA, left=[match_of(ESCOBA).moves[-1].seat])
    with pytest.raises(BadRecord, match="“left” does not fit"):
        verify_record(record)
    record["hands"][-1]["moves"][-1]["auto"] = True
    verify_record(record)


@both_games
@pytest.mark.parametrize(
    ("path", "change", "cause"),
    [
        (["format"], "other", "“format” should be"),
        (["version"], 2, "“version” should be 1"),
        (["version"], True, "“version” should be 1, not true"),
        (["version"], "x" * 10_000, r'not "x{39}…\.$'),
        (["hands", 0], {}, "Hand 1: “dealer” is missing"),
        (["game"], "mus", "game must be"),
        (["options", "seats"], 3, "must list 3 players"),
        (["options", "target"], 50, "was dealt, but is missing"),
        (["options", "target"], 1, "never dealt"),
        (["commitment"], "0" * 64, "not the SHA-256"),
        (["seed"], "0" * 64, "not the SHA-256"),
        (["seed"], "00", "64 hexadecimal"),
        (["cuts", 0], "other", "Hand 1"),
        (["cuts", 0], "ñ", "“cuts” must list"),
        (["hands", 1, "dealer"], lambda seat: 1 - seat, "Hand 2: “dealer” should be"),
        (["hands", 0, "dealer"], bool, "Hand 1: “dealer” should be"),
        (["hands", 0, "moves", 2, "seat"], lambda seat: 1 - seat, "Hand 1: Move 3: “seat” should be"),
        (["hands", 0, "moves", 2], lambda move: {**move, "auto": 1}, "“auto” must be"),
        (["hands", 0, "points", 0], lambda points: points + 1, "Hand 1: “points” should be"),
        (["hands", 0, "points"], None, "Hand 1: “points” should be"),
        (["hands", -1, "moves"], lambda moves: [*moves, moves[-1]], "already over"),
        (["hands", -1, "moves"], lambda moves: moves[:-1], "stop before the end"),
        (["hands"], lambda hands: [*hands, hands[-1]], "never dealt"),
        (["hands"], lambda hands: hands[:-1], "is missing"),
        (["hands"], [], '“reason” should be "aborted"'),
        (["result", "scores", 1], lambda score: score + 1, "Result: “scores” should be"),
        (["result", "places"], lambda places: places[::-1], "Result: “places” should be"),
        (["result", "reason"], "resigned", '“reason” should be "target"'),
        (["result", "reason"], "aborted", '“reason” should be "target"'),
        (["result", "left"], [0], "“left” does not fit"),
        (["result", "left"], [2], "“left” must list"),
        (["result", "left"], [0, 0], "“left” must list"),
    ],
)
def test_an_altered_field_is_caught(game, path, change, cause):
    record = record_of(game)
    put(record, path, change)
    with pytest.raises(BadRecord, match=cause):
        verify_record(record)


@both_games
@pytest.mark.parametrize(
    ("reason", "left", "cause"),
    [
        (Reason.TARGET, [], "stop before the match is won"),
        (Reason.RESIGNED, [], "“left” does not fit"),
        (Reason.ABANDONED, [0, 1], "“left” does not fit"),
    ],
)
def test_a_match_cut_short_needs_a_reason_that_fits(game, reason, left, cause):
    with pytest.raises(BadRecord, match=cause):
        verify_record(record_of(game, moves=10, reason=reason, left=left))


def paths(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield (*path, key)
        yield from paths(value[key], (*path, key))


@both_games
def test_junk_anywhere_is_a_bad_record_and_no_other_error(game):
    sound = record_of(game, moves=3, reason=Reason.RESIGNED, left=[0])
    for path in paths(sound):
        for junk in (-1.5, [[]], {"type": {}}):
            record = through_json(sound)
            put(record, path, junk)
            with pytest.raises(BadRecord):
                verify_record(record)
