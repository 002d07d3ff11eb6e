"""The published recipe for a deal, followed here with none of the code that deals."""

import hashlib

import pytest

from games.rules.shuffle import Shuffle, commitment
from tests.games.rules.positions import ESCOBA, MENTIROSO

SEED = bytes(range(32))
CUTS = ("k3J9", "", "Z" * 64, "0", "x")
FORTY = [f"{rank}{suit}" for suit in "oceb" for rank in (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)]


def digest(cuts, text):
    """HMAC-SHA256, from its definition."""
    key = SEED.ljust(64, b"\0")
    inner = hashlib.sha256(bytes(byte ^ 0x36 for byte in key) + (",".join(cuts) + "|" + text).encode())
    return hashlib.sha256(bytes(byte ^ 0x5C for byte in key) + inner.digest()).hexdigest()


def deck(cuts, pack, hand):
    return [card for _, card in sorted((digest(cuts, f"{hand}|{card}"), card) for card in pack)]


def hand_out(cards, seats, dealer, count):
    hands = [set() for _ in range(seats)]
    for index in range(count):
        hands[(dealer + 1 + index) % seats].add(cards.pop(0))
    return hands


def test_the_commitment_is_the_sha256_of_the_seed():
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_deal_of_two_escoba_hands(seats):
    cuts = CUTS[:seats]
    shuffle = Shuffle(SEED, cuts)
    step = ESCOBA.start(ESCOBA.options({"seats": seats}), shuffle)
    for number in (1, 2):
        dealer = (int(digest(cuts, "dealer"), 16) + number - 1) % seats
        cards = deck(cuts, FORTY, number)
        while cards:
            first = len(cards) == 40
            dealt = next(event for event in step.events if event.public["type"] in ("hand", "deal"))
            expected = hand_out(cards, seats, dealer, 3 * seats)
            assert [set(dealt.seen_by(seat)["cards"]) for seat in range(seats)] == expected
            assert (step.position.dealer, step.position.turn) == (dealer, (dealer + 1) % seats)
            if first:
                assert dealt.public["table"] == [cards.pop(0) for _ in range(4)]
            for _ in range(3 * seats):
                step = step.position.play(step.position.view(step.position.turn)["legal"][0], shuffle)


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_mentiroso_deals_the_whole_pack(seats):
    cuts = CUTS[:seats]
    pack = FORTY + [f"{rank}{suit}" for rank in (8, 9) for suit in "oceb"] + ["j1", "j2", "j3", "j4"]
    options = MENTIROSO.options({"seats": seats, "pack": 48, "jokers": True})
    position = MENTIROSO.start(options, Shuffle(SEED, cuts)).position
    dealer = int(digest(cuts, "dealer"), 16) % seats
    assert (position.dealer, position.turn) == (dealer, (dealer + 1) % seats)
    assert list(map(set, position.hands)) == hand_out(deck(cuts, pack, 1), seats, dealer, 52)


def test_any_cut_changes_the_deck():
    decks = {Shuffle(SEED, cuts).deck(FORTY, 1) for cuts in [("", ""), ("a", ""), ("", "a")]}
    assert len(decks) == 3
