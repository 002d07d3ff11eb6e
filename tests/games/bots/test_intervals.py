from dataclasses import astuple
from math import inf
from random import Random

import pytest

from games.bots.intervals import Ratio
from games.bots.tally import Outcome, Tally


def ratio(*deals):
    made = Ratio()
    for deal, parts in enumerate(deals):
        for part in parts:
            made.add(deal, part)
    return made


def test_a_mean_has_students_interval():
    assert astuple(ratio([1], [2], [3], [4], [5]).mean()) == pytest.approx((3, 1.037, 4.963), abs=0.001)


def test_a_match_that_only_repeats_its_deal_adds_no_certainty():
    once, twice = ratio(*[[1], [0], [1]] * 9), ratio(*[[1, 1], [0, 0], [1, 1]] * 9)
    assert astuple(twice.share()) == pytest.approx(astuple(once.share()))


def test_luck_that_cancels_within_a_deal_narrows_the_interval():
    paired = ratio(*[[1, 0]] * 45, *[[1, 1]] * 5).share()
    apart = ratio(*[[1]] * 55, *[[0]] * 45).share()
    assert paired.value == apart.value
    assert apart.low < 0.5 < paired.low


def test_a_clean_sweep_or_one_deal_proves_little():
    assert astuple(ratio(*[[1, 1]] * 20).share()) == pytest.approx((1, 0.82, 1), abs=0.01)
    assert astuple(ratio([1, 0]).share()) == (0.5, 0, 1)
    assert astuple(ratio([1, 0]).mean()) == (0.5, -inf, inf)


def test_intervals_hold_the_truth_nineteen_times_in_twenty():
    rng, held = Random(1), 0
    for _ in range(500):
        lucks = [rng.uniform(-0.3, 0.3) for _ in range(40)]
        share = ratio(*([rng.random() < 0.7 + luck, rng.random() < 0.7 - luck] for luck in lucks)).share()
        held += share.low <= 0.7 <= share.high
    assert 0.93 <= held / 500 <= 0.98


@pytest.mark.parametrize(("partners", "gap"), [(1, 400), (2, 200)])
def test_odds_of_ten_to_one_are_400_points_shared_among_partners(partners, gap):
    tally = Tally([("a",) * partners, ("b",) * partners])
    for deal, places in enumerate([[1, 2]] * 9 + [[1, 1]] * 2):
        tally.add(Outcome(deal=deal, hands=2, places=places, scores=[5, 1], efforts={}))
    [comparison] = tally.comparisons()
    assert comparison.rating_gap.value == pytest.approx(gap)
    assert [standing.lead.value for standing in tally.standings()] == [2, -2]
