from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from games.bots.escoba import expert, strong, weigh
from games.bots.escoba.aims import match_chance
from games.bots.escoba.engine import BIT, Layout, as_play, bits, captures, takers
from games.bots.escoba.guessing import guesses
from games.bots.escoba.knowledge import Knowledge
from games.bots.escoba.outlook import card_worths, expected_points
from games.bots.levels import at_random
from games.rules.cards import deal
from games.rules.escoba.captures import PACK
from games.rules.escoba.position import EscobaOptions
from tests.games.rules.positions import ESCOBA, cards, escoba, move, shuffle_for

TABLES = [{"seats": 2}, {"seats": 3}, {"seats": 4}, {"seats": 4, "teams": True}]
SCORINGS = ["prime", "prime_points", "sevens", "prime_and_sevens"]
EVENS = " ".join(f"{rank}{suit}" for rank in (2, 4, 6, 10, 12) for suit in "oceb")


def random_hand(options, seed):
    """Each position of a first hand, with its log, the move made and the step that followed."""
    shuffle, rng = shuffle_for(options["seats"], seed), Random(seed)
    step, log = ESCOBA.start(ESCOBA.options(options), shuffle), []
    while step.position.last_hand is None:
        position, log = step.position, log + [event.public for event in step.events]
        chosen = at_random(position.view(position.turn), log, rng)
        step = position.play(chosen, shuffle)
        yield position, log, chosen, step


def layout_of(position):
    def as_bits(hands):
        return [[BIT[card] for card in hand] for hand in hands]

    seats, stock = position.options.seats, position.stock
    deals = [
        as_bits(deal(stock[start : start + 3 * seats], seats=seats, dealer=position.dealer))
        for start in range(0, len(stock), 3 * seats)
    ]
    piles, escobas = [bits(pile) for pile in position.piles], list(position.escobas)
    hands = as_bits(position.hands)
    return Layout(position.turn, hands, deals, bits(position.table), piles, escobas, position.last_taker)


def arranged(mine, theirs, *, table, piles=("", ""), **fields):
    """A position for two with the rest of the pack in the stock, and a log that accounts for the piles."""
    placed = cards(" ".join([mine, theirs, table, *piles]))
    stock = " ".join(card for card in PACK if card not in placed)
    log = [
        {"type": "opening", "seat": seat, "capture": cards(pile)} for seat, pile in enumerate(piles) if pile
    ]
    return escoba(mine, theirs, table=table, stock=stock, piles=piles, **fields), log


def best_margin(position):
    """For seat 0 of two, by trying everything under the rules themselves."""
    if position.last_hand:
        ours, theirs = position.last_hand["points"]
        return ours - theirs
    margins = [best_margin(move(position, each).position) for each in position.view(position.turn)["legal"]]
    return min(margins) if position.turn else max(margins)


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("table", TABLES)
def test_the_fast_engine_plays_and_scores_as_the_rules_do(table, scoring):
    for seed in range(6):
        turns = list(
            random_hand(
                {**table, "scoring": scoring, "bonuses": seed % 2 == 0}, 6 * SCORINGS.index(scoring) + seed
            )
        )
        layout = layout_of(turns[0][0])
        for position, _, chosen, _ in turns:
            assert not layout.over
            assert layout == layout_of(position)
            assert sorted(layout.plays()) == sorted(map(as_play, position.view(position.turn)["legal"]))
            assert takers(layout.table) == sum(
                bit for bit in BIT.values() if any(captures(bit, layout.table))
            )
            layout.play(*as_play(chosen))
        assert layout.over
        sheet = turns[-1][-1].position.last_hand
        assert expected_points(layout.piles, layout.escobas, turns[0][0].options) == sheet["points"]


def test_the_fast_engine_finds_every_capture_of_the_largest_position():
    assert len(set(captures(BIT["1o"], bits(cards(EVENS))))) == 324


@pytest.mark.parametrize("table", TABLES)
def test_a_guess_agrees_with_all_that_the_seat_has_seen(table):
    seed = next(seed for seed in range(200) if any(next(random_hand(table, seed))[0].escobas))
    for position, log, _, _ in random_hand(table, seed):
        truth, seat = layout_of(position), position.turn
        for guess, _ in islice(guesses(Knowledge.of(position.view(seat), log), Random(0)), 3):
            assert replace(guess, hands=truth.hands, deals=truth.deals) == truth
            assert guess.hands[seat] == truth.hands[seat]
            assert list(map(len, guess.hands)) == list(map(len, truth.hands))
            assert held(guess) == held(truth)


def held(layout):
    return sorted(card for hands in (layout.hands, *layout.deals) for hand in hands for card in hand)


def test_a_player_who_passed_up_a_sweep_is_not_thought_to_hold_the_card():
    position, _ = arranged("1c 2c 3c", "4c 6c", table="12b 2b")
    log = [{"type": "play", "seat": 1, "card": "2b", "capture": []}]
    drawn = islice(guesses(Knowledge.of(position.view(0), log), Random(0)), 500)
    times = Counter(card for guess in drawn for card in guess.layout.hands[1])
    assert 5 * times[BIT["5e"]] < times[BIT["11e"]]


def test_a_card_is_worth_less_once_its_point_is_settled():
    def premium_of_a_coin(pile):
        worths = card_worths([bits(cards(pile)), 0], 0, EscobaOptions(2, False, 21, "sevens"))
        return worths[BIT["12o"]] - worths[BIT["12c"]]

    assert premium_of_a_coin("1o 2o 3o 4o 5o 6o 10o 11o") < 0.01 < 0.1 < premium_of_a_coin("1c")


@pytest.mark.parametrize("bot", [strong, expert])
@pytest.mark.parametrize(("gone", "safe"), [("5o 5c 5e 5b", "12c"), ("6o 6c 6e 6b", "11c")])
def test_bots_leave_the_total_that_no_unseen_card_sweeps(bot, gone, safe):
    position, log = arranged("11c 12c", "1b 2b", table="", piles=(gone, "3c 3e"))
    assert bot(position.view(0), log, Random(0))["card"] == safe


@pytest.mark.parametrize("scoring", SCORINGS)
def test_the_last_deal_for_two_is_solved_exactly(scoring):
    for seed in range(3):
        turns = list(random_hand({"seats": 2, "scoring": scoring}, seed))
        position, log, _, _ = next(turn for turn in turns[-6:] if turn[0].turn == 0)
        weighed = weigh(position.view(0), log, Random(0), playouts=1)
        assert len(weighed) == len(position.view(0)["legal"])
        assert weighed[0].value == best_margin(position)
        for each in weighed:
            assert (each.value, each.error) == (best_margin(move(position, each.move).position), 0)


@pytest.mark.parametrize(("table", "scoring"), list(zip(TABLES, SCORINGS, strict=True)))
def test_bots_move_legally_and_a_seed_repeats_the_move(table, scoring):
    for position, log, _, _ in islice(random_hand({**table, "scoring": scoring}, 1), 0, None, 13):
        view = position.view(position.turn)
        for bot in (strong, expert):
            chosen = bot(view, log, Random(5))
            assert chosen in view["legal"]
            assert bot(view, log, Random(5)) == chosen


def test_the_included_move_is_weighed_even_among_972():
    position, log = arranged("1o 1c 1e", "3o 5o 7o", table=EVENS, piles=("3c 3e 3b 5c", "5e 5b 7c 7e"))
    view = position.view(0)
    weighed = weigh(view, log, Random(0), playouts=1, include=view["legal"][-1])
    assert len(view["legal"]) == 972
    assert view["legal"][-1] in [each.move for each in weighed]
    assert [each.value for each in weighed] == sorted((each.value for each in weighed), reverse=True)
    assert weighed[0].error == 0 < weighed[-1].error


def test_a_last_deal_too_large_to_solve_is_played_out():
    piles = ("3c 3e 3b 5c 5e 5b 7c 7e", "1b 7b 11o 11c 11e 11b")
    position, log = arranged("1o 1c 1e", "3o 5o 7o", table=EVENS, piles=piles)
    assert not position.stock
    assert expert(position.view(0), log, Random(0)) in position.view(0)["legal"]


@pytest.mark.parametrize(("scores", "chance"), [([17, 20], 1), ([17, 21], 0.5), ([17, 22], 0)])
def test_the_same_four_points_win_tie_or_lose_the_match(scores, chance):
    position, log = arranged("1c", "2c", table="")
    all_four_points = Layout(0, [[], []], [], 0, [bits(PACK), 0], [0, 0], 0)
    known = Knowledge.of(position.view(0), log)
    assert match_chance(known, scores, all_four_points, 0) == pytest.approx(chance, abs=0.01)


def test_an_escoba_for_the_leader_hurts_more_than_one_for_the_last():
    position = escoba("1c", "2c", "3c")
    known, layout = Knowledge.of(position.view(0), []), layout_of(position)

    def chance(escobas):
        return match_chance(known, [17, 18, 5], replace(layout, escobas=escobas), 0)

    assert chance([0, 1, 0]) + 0.05 < chance([0, 0, 1])
