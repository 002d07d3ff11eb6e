"""Training has its own tables, which must agree with the rules."""

from dataclasses import fields
from itertools import product
from random import Random

import numpy as np
import pytest

from benchmarks.mentiroso.learning import learn
from benchmarks.mentiroso.lessons import PlayerLesson
from benchmarks.mentiroso.matches import Seating, hands_won
from benchmarks.mentiroso.tables import Tables
from benchmarks.mentiroso.train import new_player
from games.bots import mentiroso as bots
from games.bots.mentiroso.memory import Memory, counted
from games.bots.mentiroso.recall import recall
from games.rules.shuffle import Shuffle
from tests.games.rules.positions import MENTIROSO


@pytest.mark.parametrize(("seats", "pack", "jokers"), list(product((2, 3, 4, 5), (40, 48), (False, True))))
def test_its_tables_tell_each_seat_what_its_log_does_and_that_is_true(seats, pack, jokers):
    rng, tables = Random(seats), Tables(1, seats)
    shuffle = Shuffle(rng.randbytes(32), ("",) * seats)
    step = MENTIROSO.start(MENTIROSO.options({"seats": seats, "pack": pack, "jokers": jokers}), shuffle)
    position, events = step.position, list(step.events)
    tables.deal(tables.all, np.array([[counted(hand) for hand in position.hands]]), [position.turn])
    while position.turn is not None and len(events) < 120:
        seat, view = position.turn, position.view(position.turn)
        if not position.discarding:
            memory = recall(view, [event.seen_by(seat) for event in events])
            assert tables.turn[0] == seat
            for field in fields(Memory):
                assert (
                    getattr(memory, field.name) == getattr(tables.memory[tables.movers], field.name)
                ).all()
            if not position.pile:
                hands = np.roll([counted(hand) for hand in position.hands], -seat, axis=0)
                assert ((memory.least[0] <= hands) & (hands <= memory.most[0])).all()
        bot = bots.automatic if position.discarding else rng.choice([bots.at_random, bots.casual])
        move = MENTIROSO.parse_move(bot(view, [], rng))
        step = position.play(move, shuffle)
        position, events = step.position, [*events, *step.events]
        if move["type"] != "discard":
            ended = tables.move(np.array([move.get("claim", 1) - 1]), counted(move.get("cards", ()))[None])
    if position.turn is None:
        assert list(ended.winners) == [position.last_hand["winner"]]


def test_a_few_rounds_teach_a_blank_network_to_beat_another():
    blank, seating = new_player(1), Seating(tables={2: 300}, line_ups=(0, 0, 0, 1), guarded=())
    lesson = PlayerLesson(seating, [1], (0.02, 0), blank)
    *_, taught = learn(blank, [lesson], rounds=12, steps=12, rate=2e-3, passes=2)
    assert (
        hands_won([blank, blank], 2, seating, 0).mean()
        < 0.6
        < 0.75
        < hands_won([taught, blank], 2, seating, 0).mean()
    )
