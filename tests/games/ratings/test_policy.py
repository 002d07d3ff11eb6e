from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.levels import LEVELS
from games.ratings.audit import problems
from games.ratings.house import bot_skill
from games.ratings.models import Rating
from games.rules.catalog import GAMES
from tests.games.ratings.results import codes, play


def test_a_rating_is_provisional_until_ten_matches_five_of_them_against_people(ana, luis):
    for _ in range(4):
        play(ana, luis)
    for _ in range(6):
        change, _bot = play(ana, "casual")
    assert change.label == ana.ratings.get().label == f"{change.shown_after}?"
    assert change.reasons[-1] == {"code": "provisional", "matches": 1, "people": 1}
    assert not Rating.objects.established().exists()

    ours, theirs = play(ana, luis)
    assert (ours.label, codes(ours)[-1]) == (str(ours.shown_after), "established")
    assert theirs.reasons[-1] == {"code": "provisional", "matches": 5, "people": 0}
    assert [rating.user for rating in Rating.objects.established()] == [ana]


def test_a_person_as_partner_does_not_make_it_a_match_against_people(ana, luis):
    play((ana, luis), ("casual", "casual"), ladder="escoba-pairs")
    assert ana.ratings.get().against_people == 0


def test_playing_one_account_all_day_does_not_pay_and_the_reasons_say_so(ana, luis):
    changes = [play(ana, luis)[0] for _ in range(40)]
    weights = [change.weight for change in changes]
    assert weights[:5] == pytest.approx([1, 1, 1, 1, 0.64])
    assert weights == sorted(weights, reverse=True)
    assert sum(weights) < 8
    assert sum(change.gain for change in changes[20:]) < 10
    assert "repeated" not in codes(changes[3])
    assert changes[4].reasons[1] == {"code": "repeated", "percent": 64}


def test_meetings_are_forgotten_after_a_week_and_are_counted_for_each_opponent(ana, luis, eva):
    start = timezone.now()
    for _ in range(7):
        play(ana, luis, at=start)
    assert play(ana, eva, at=start)[0].weight == 1
    assert [change.weight for change in play(ana, luis, eva, at=start)] == [0.625, 0.625, 1]
    assert play(ana, luis, at=start + timedelta(days=7, seconds=-1))[0].weight < 0.25
    assert play(ana, luis, at=start + timedelta(days=7))[0].weight == 1
    assert list(problems()) == []


def test_keeping_a_partner_costs_no_weight(ana, luis, make_user):
    for _ in range(5):
        changes = play((ana, luis), (make_user(), make_user()), ladder="escoba-pairs")
    assert [change.weight for change in changes] == [1] * 4


def test_a_leaver_loses_in_full_however_little_the_match_counts(ana, luis):
    for _ in range(5):
        play(ana, luis)
        play(luis, ana)
    _, stayed = play(ana, luis)
    winner, left = play(ana, luis, left=[luis])
    assert left.gain < 5 * stayed.gain < 0
    assert (left.weight, codes(left)) == (1, ["left"])
    assert winner.weight < 0.2


def test_bots_of_one_level_are_one_familiar_opponent(ana):
    weights = [play(ana, "casual", "casual", ladder="mentiroso")[0].weight for _ in range(5)]
    assert weights == pytest.approx([1, 1, 1, 1, 0.64])
    assert list(problems()) == []


def test_beating_bots_for_months_stops_at_a_ceiling(ana):
    for week in range(20):
        change, _ = play(ana, "casual", at=timezone.now() + timedelta(weeks=week))
    assert change.shown_after == 1700
    assert {"code": "bot_ceiling", "ceiling": 1700} in change.reasons
    assert play(ana, "random")[0].gain == 0
    assert play("random", ana)[1].gain < 0


def test_every_ladder_rates_every_level_in_order():
    for game in GAMES.values():
        for ladder in game.ladders:
            figures = [bot_skill(ladder, level).mu for level in LEVELS]
            assert figures == sorted(set(figures))


def test_the_reasons_give_the_odds_or_the_expected_place(ana, luis, eva):
    play(ana, luis)
    upset, favourite = play(luis, ana)
    assert (upset.reasons[0], favourite.reasons[0]) == (
        {"code": "won", "chance": 44},
        {"code": "lost", "chance": 56},
    )
    _, second, _, _ = play(ana, luis, eva, "casual", ladder="mentiroso")
    assert second.reasons[0] == {"code": "placed", "place": 2, "of": 4, "expected": 2.5}
