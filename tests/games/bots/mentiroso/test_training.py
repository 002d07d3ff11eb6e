"""Training has its own tables, which must agree with the rules, and runs the bot's own code compiled."""

from dataclasses import asdict
from itertools import product
from random import Random

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal

from benchmarks.mentiroso.learning import Pupil, learn
from benchmarks.mentiroso.lessons import Imitation, PlayerLesson
from benchmarks.mentiroso.matches import A_VICTIM, ITSELF, ONE_STYLE, SPARRING, Matches, Seating, hands_won
from benchmarks.mentiroso.sparring import draw_styles, move_in_style
from benchmarks.mentiroso.tables import GOES_ON, PACKS, move, shuffled
from benchmarks.mentiroso.train import new_player
from games.bots import mentiroso as bots
from games.bots.mentiroso.features import INPUTS, features
from games.bots.mentiroso.memory import JOKER, counted
from games.bots.mentiroso.network import trained
from games.bots.mentiroso.policy import PICKS
from games.bots.mentiroso.recall import recall
from games.rules.mentiroso.claims import MAX_CARDS
from games.rules.shuffle import Shuffle
from tests.games.bots.mentiroso.tables import dealt_table
from tests.games.rules.positions import MENTIROSO


@pytest.mark.parametrize(("seats", "pack", "jokers"), list(product((2, 3, 4, 5), (40, 48), (False, True))))
def test_its_tables_tell_each_seat_what_its_log_does_and_that_is_true(seats, pack, jokers):
    rng = Random(seats)
    shuffle = Shuffle(rng.randbytes(32), ("",) * seats)
    step = MENTIROSO.start(MENTIROSO.options({"seats": seats, "pack": pack, "jokers": jokers}), shuffle)
    position, events = step.position, list(step.events)
    table = dealt_table([counted(hand) for hand in position.hands], position.turn)
    while position.turn is not None and len(events) < 120:
        seat, view = position.turn, position.view(position.turn)
        if not position.discarding:
            memory = recall(view, [event.seen_by(seat) for event in events])
            assert table.turn == seat
            assert_equal(asdict(table.memories[seat]), asdict(memory))
            if not position.pile:
                hands = np.roll([counted(hand) for hand in position.hands], -seat, axis=0)
                assert ((memory.least[:seats] <= hands) & (hands <= memory.most[:seats])).all()
        bot = bots.automatic if position.discarding else rng.choice([bots.at_random, bots.casual])
        made = MENTIROSO.parse_move(bot(view, [], rng))
        step = position.play(made, shuffle)
        position, events = step.position, [*events, *step.events]
        if made["type"] != "discard":
            winner = move(table, made.get("claim", 1) - 1, counted(made.get("cards", ())))
    if position.turn is None:
        assert winner == position.last_hand["winner"]


def test_every_sparring_style_makes_legal_moves():
    rng, lies = np.random.default_rng(1), set()
    for seats, cards in product((2, 3, 4, 5), PACKS):
        table, winner = dealt_table(shuffled(cards, seats, 0, rng)), GOES_ON
        for style in draw_styles(150, rng).view(np.recarray):
            if winner == GOES_ON:
                memory = table.memories[table.turn]
                claim, played = move_in_style(style, memory, rng)
                assert ((played >= 0) & (played <= memory.hand)).all()
                assert (not memory.plays) <= played.sum() <= MAX_CARDS
                assert claim == memory.claim if memory.plays else claim != JOKER and cards[claim]
                winner = move(table, claim, played)
                lies.add(table.lied)
    assert lies == {True, False}


@pytest.mark.slow
def test_compiled_tables_give_the_network_what_the_bot_would():
    seating = Seating(tables=dict.fromkeys((2, 3, 4, 5), 6), company={ITSELF: 1}, packs=[1 / 4] * 4)
    matches, blank = Matches(seating, np.random.default_rng(1)), new_player(1)
    tables = {
        at: dealt_table(table["memories"]["hand"][: table["seats"]], table["turn"])
        for at, table in enumerate(matches.all["table"])
    }
    for _ in range(60):
        turns, inputs, _ = matches.play([blank])
        for at, table in list(tables.items()):
            assert_allclose(inputs[at], features(table.memories[table.turn]), atol=1e-5)
            assert move(table, turns["claim"][at], turns["cards"][at]) == turns["winner"][at]
            if turns["winner"][at] != GOES_ON:
                del tables[at]
            else:
                for name, known in asdict(table.memories[0]).items():
                    assert_allclose(matches.all["table"]["memories"][name][at, 0], known, atol=1e-9)


@pytest.mark.slow
def test_a_style_keeps_its_seats_until_the_learner_passes_the_mark():
    seating = Seating(tables={3: 100}, company={ONE_STYLE: 1}, goes_on=0, pass_mark=1.5)
    matches, left, stayed = Matches(seating, np.random.default_rng(1)), 0, 0
    for _ in range(60):
        before = matches.all.copy()
        winners = matches.play([trained("player")]).turns["winner"]
        passed = 2 * (before["won"] + (winners == 0)) >= before["hands"] + 1
        changed = matches.all["styles"][:, 1] != before["styles"][:, 1]
        assert_equal(changed, (winners != GOES_ON) & passed)
        left, stayed = left + changed.sum(), stayed + ((winners != GOES_ON) & ~changed).sum()
    assert left > stayed > 0


@pytest.mark.slow
def test_a_few_rounds_teach_a_blank_network_to_beat_another():
    blank, taught = new_player(1), new_player(1)
    seating = Seating(tables={2: 300}, company={A_VICTIM: 1}, guarded=SPARRING)
    pupil = Pupil(PlayerLesson(seating, [1], (0.02, 0), blank), taught)
    for _ in range(25):
        pupil.study(taught, 2e-3, 0)
    assert hands_won([blank, blank], seating, 0).mean() < 0.6
    assert hands_won([taught, blank], seating, 0).mean() > 0.75


@pytest.mark.slow
def test_what_two_workers_learn_ends_up_in_one_network():
    inputs = np.random.default_rng(1).normal(size=(2, 1, INPUTS)).astype(np.float32)
    picks = np.zeros((2, 1, *PICKS), np.int32)
    picks[:, 0, 0] = [(0, 0b111, 1), (0, 0b111, 2)]
    lessons = [Imitation([{"inputs": inputs[job], "picks": picks[job]}]) for job in range(2)]
    network = learn(new_player(1), lessons, rounds=20, rate=1e-3)
    assert network(inputs[:, 0])[:, :3].argmax(axis=1).tolist() == [1, 2]
