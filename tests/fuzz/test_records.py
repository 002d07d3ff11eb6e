import json
from functools import cache
from io import BufferedReader, BytesIO

import pytest
from django.utils.translation import gettext
from hypothesis import given
from hypothesis import strategies as st

from games.rules.catalog import GAMES
from games.rules.errors import BadRecord
from games.rules.record import Replay, write_record
from games.rules.record_file import verify_records
from games.rules.result import Reason, conclude
from tests.fuzz.damage import check_wording, damaged_json, each_replacement, noise, spliced, written
from tests.fuzz.effort import tries
from tests.games.rules.positions import simulated, through_json

WORDS = (*Reason, *GAMES, "bot", "auto", "teams", "challenge", "discard", "7o", "j1", [0], [1, 0], [0, 1, 2])
#: The game, its options, how many moves were made, why it ended and who had left.
SAMPLES = [
    ("escoba", {"target": 1}, None, Reason.TARGET, []),
    ("escoba", {"seats": 4, "teams": True}, 5, Reason.TIME_LIMIT, [2]),
    ("mentiroso", {"jokers": True}, 8, Reason.RESIGNED, [1]),
    ("mentiroso", {"seats": 3}, 0, Reason.ABORTED, []),
]


@cache
def sample(number):
    name, options, count, reason, left = SAMPLES[number]
    game = GAMES[name]
    match = simulated(game, options)
    replay = Replay(game, match.options, match.shuffle)
    replay.play_all(match.moves[:count])
    record = write_record(
        game=game,
        options=match.options,
        players=[{"name": "Begoña"}] * match.options["seats"],
        shuffle=match.shuffle,
        moves=match.moves[:count],
        result=conclude(game, match.options, replay.position, reason, left),
        dealt=True,
    )
    return through_json(record)


def verdict(content):
    """How many records it holds, or 0 if it is refused."""
    try:
        return verify_records(BufferedReader(BytesIO(content)))
    except BadRecord as error:
        check_wording(error.translated(gettext))
        return 0


samples = st.integers(0, len(SAMPLES) - 1).map(sample)


@pytest.mark.parametrize("number", range(len(SAMPLES)))
def test_the_samples_are_valid(number):
    assert verdict(written(sample(number)).encode()) == 1


def proven(record):
    """What no damage can change and leave the record true."""
    return [record["format"], record["version"], record["seed"].lower(), record["commitment"].lower()]


def plays(record):
    """Without the discards, which a player is free to decline."""
    return [move for move in record["hands"][0]["moves"] if move["type"] != "discard"]


def test_no_awkward_value_passes_for_a_part_of_the_match():
    record = sample(2)
    accepted = [json.loads(text) for text in each_replacement(record) if verdict(text.encode())]
    assert "<b>" in [each["players"][0]["name"] for each in accepted]  # a name may be any text
    for each in accepted:
        assert proven(each) == proven(record)
        assert (each["cuts"], each["result"]) == (record["cuts"], record["result"])
        # Somebody resigned, which can happen at any target and before any move.
        assert each["options"] | {"target": 0} == record["options"] | {"target": 0}
        assert plays(each) in (plays(record), [])


@tries(120)
@given(samples, st.data())
def test_a_damaged_record_is_refused_or_still_true_to_its_deal(record, data):
    text = data.draw(damaged_json(record, words=WORDS))
    if count := verdict(text.encode()):
        assert (count, proven(json.loads(text))) == (1, proven(record))
        assert verdict(json.dumps(json.loads(text), indent=2).encode()) == 1


@tries(100)
@given(samples, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]), st.data())
def test_a_damaged_file_is_refused_or_has_every_record_counted(record, encoding, data):
    content = data.draw(spliced(f"{written(record)}\n{written(record)}\n".encode(encoding), noise))
    if count := verdict(content):
        text = content.decode(json.detect_encoding(content), errors="replace")
        assert count == text.count(record["seed"]) == text.count(record["commitment"])
