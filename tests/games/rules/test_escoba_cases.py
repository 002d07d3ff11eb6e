"""Answers from other engines. They are not ours to copy, so they are read from beside the checkout."""

import json
from pathlib import Path

import pytest

from games.rules.escoba.captures import captures
from games.rules.escoba.scoring import categories

CASES = Path(__file__).resolve().parents[4] / "shared" / "cases" / "escoba.json"


@pytest.fixture(scope="module")
def cases():
    if not CASES.exists():
        pytest.skip("other engines' answers (cases/escoba.json) are not beside this checkout")
    return json.loads(CASES.read_text(encoding="utf-8"))


def test_captures_agree(cases):
    assert cases["captures"]
    for case in cases["captures"]:
        found = captures(case["played"], tuple(case["table"]))
        assert sorted(map(sorted, found)) == sorted(map(sorted, case["captures"])), case


def test_the_winner_of_each_point_agrees(cases):
    assert cases["hands"]
    for case in cases["hands"]:
        piles = [tuple(pile) for pile in case["piles"]]
        sheet = categories(piles, "prime_and_sevens") + categories(piles, "prime_points")
        winners = {category["name"]: category["winner"] for category in sheet}
        assert {name: winners[name] for name in case["winners"]} == case["winners"], case
