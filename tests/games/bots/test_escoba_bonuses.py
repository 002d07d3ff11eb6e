from random import Random

import pytest

from games.bots.escoba import expert, strong
from games.bots.escoba.bonuses import chances
from games.bots.escoba.coach import judge
from games.bots.escoba.engine import BIT, bits
from games.bots.escoba.outlook import card_worths
from games.bots.escoba.reasons import reason, unseen_cards
from games.bots.escoba.thrown_away import points_thrown_away
from games.bots.review import Decision
from games.rules.escoba.bonuses import ALL_SEVENS, MANY_CARDS
from games.rules.escoba.captures import PACK
from games.rules.escoba.position import EscobaOptions
from tests.games.bots.test_escoba import arranged
from tests.games.rules.positions import cards

THREE_SEVENS, OTHERS = "7o 7c 7e", "1c 2c 3c"
THE_SEVEN = {"type": "play", "card": "10c", "capture": ["7b"]}
THE_COIN = {"type": "play", "card": "10c", "capture": ["3o", "4e"]}


def seven_or_coin(piles, *, bonuses):
    """Most sevens is settled, so only a bonus makes the last seven worth more than a coin and a card."""
    options = {"scoring": "sevens", "bonuses": bonuses}
    position, log = arranged("10c", "1b", table="7b 3o 4e 12e 12b", piles=piles, options=options)
    return position.view(0), log


def piles_of(*texts):
    return [bits(cards(text)) for text in texts]


def test_a_chance_is_exact_once_the_bonus_is_settled():
    assert chances(ALL_SEVENS, piles_of("7o 7c 7e 7b", "")) == [1, 0]
    assert chances(ALL_SEVENS, piles_of(THREE_SEVENS, "7b")) == [0, 0]
    assert chances(ALL_SEVENS, piles_of(THREE_SEVENS, "", "")) == pytest.approx([1 / 3, 0, 0])
    assert chances(MANY_CARDS, [bits(PACK[:31]), 0]) == [1, 0]
    assert chances(MANY_CARDS, [bits(PACK[:29]), bits(PACK[30:])]) == [0, 0]


@pytest.mark.parametrize("holder", range(3))
def test_the_last_seven_is_worth_more_whichever_of_three_has_the_others(holder):
    piles = [bits(cards(THREE_SEVENS)) * (side == holder) for side in range(3)]
    on, off = (card_worths(piles, 0, EscobaOptions(3, False, 21, "sevens", each)) for each in (True, False))
    assert on[BIT["7b"]] > off[BIT["7b"]] + 0.1


@pytest.mark.parametrize("bot", [strong, expert])
@pytest.mark.parametrize("piles", [(THREE_SEVENS, OTHERS), (OTHERS, THREE_SEVENS)], ids=["win", "deny"])
def test_bots_take_the_last_seven_only_for_the_bonus(bot, piles):
    assert bot(*seven_or_coin(piles, bonuses=True), Random(0)) == THE_SEVEN
    assert bot(*seven_or_coin(piles, bonuses=False), Random(0)) == THE_COIN


@pytest.mark.parametrize(
    ("piles", "code"), [((THREE_SEVENS, OTHERS), "missed_bonus"), ((OTHERS, THREE_SEVENS), "left_bonus")]
)
def test_the_coach_names_the_bonus(piles, code):
    view, log = seven_or_coin(piles, bonuses=True)
    remark = judge(Decision(number=0, view=view, log=log, move=THE_COIN, auto=False), Random(0))
    assert (remark["better"], remark["reason"]) == (THE_SEVEN, {"code": code, "bonus": "all_sevens"})
    view, log = seven_or_coin(piles, bonuses=False)
    assert reason(view, log, played=THE_COIN, better=THE_SEVEN)["code"] == "fewer_sevens"


def test_an_ending_that_throws_a_bonus_away_names_it():
    in_play = cards(f"10c 10e 7b 3c 4c {THREE_SEVENS}")
    rest = [card for card in PACK if card not in in_play]
    piles = (" ".join([THREE_SEVENS, *rest[::2]]), " ".join(rest[1::2]))
    position, log = arranged("10c", "10e", table="7b 3c 4c", piles=piles, options={"bonuses": True})
    view, played = position.view(0), THE_SEVEN | {"capture": ["3c", "4c"]}
    assert "all_sevens" in points_thrown_away(view, log, unseen_cards(view, log), played, THE_SEVEN)
