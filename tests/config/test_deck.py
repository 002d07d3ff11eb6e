import gzip
import re
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.utils import translation

from games.rules.cards import RANK, suit

SOURCE = Path(finders.find("cards/deck.svg")).read_bytes()
SPRITE = ElementTree.fromstring(SOURCE)
DRAWINGS = {element.get("id"): element for element in SPRITE.iter() if element.get("id")}
EMBLEMS = {"o": "coin", "c": "cup", "e": "sword", "b": "club"}
FIGURES = {10: "sota", 11: "rider", 12: "rey"}


def parts(name):
    """Every shared drawing that one is made of, at any depth, as often as it appears."""
    used = [element.get("href")[1:] for element in DRAWINGS[name].iter() if element.get("href")]
    return used + [part for each in used for part in parts(each)]


def render(tag):
    return Template("{% load cards %}" + tag).render(Context())


def test_the_deck_is_complete():
    for size, extra in (("card", {"joker", "back"}), ("small", {"joker"})):
        drawn = {name.removeprefix(f"{size}-") for name in DRAWINGS if name.startswith(f"{size}-")}
        assert drawn == {*RANK, *extra}
    assert {"value-8", "value-9", "value-10"} <= DRAWINGS.keys()


def test_every_reference_finds_one_drawing():
    assert len(DRAWINGS) == sum(1 for element in SPRITE.iter() if element.get("id"))
    assert {part for name in DRAWINGS for part in parts(name)} <= DRAWINGS.keys()


def test_the_deck_is_light():
    assert len(SOURCE) < 150_000
    assert len(gzip.compress(SOURCE)) < 45_000


def test_the_sprite_holds_nothing_that_safari_or_the_security_policy_would_drop():
    tags = {element.tag.partition("}")[2] for element in SPRITE.iter()}
    assert tags <= {"svg", "title", "defs", "g", "use", "path", "circle", "ellipse", "rect"}
    assert not re.search(rb"style=|class=|url\(|var\(", SOURCE)


def test_each_card_shows_its_number_and_as_many_emblems_of_its_suit_alone():
    for card, rank in RANK.items():
        drawn = parts(f"card-{card}")
        emblems = [part for part in drawn if part in EMBLEMS.values()]
        assert emblems == [EMBLEMS[suit(card)]] * (1 if rank in FIGURES else rank), card
        assert [part for part in drawn if part in FIGURES.values()] == (
            [FIGURES[rank]] if rank in FIGURES else []
        ), card
        assert drawn.count(f"n{rank}") == 2, card
        assert f"mark-{suit(card)}" in drawn, card
        assert parts(f"small-{card}")[:2] == [f"n{rank}", f"mark-{suit(card)}"]


def test_the_top_and_bottom_of_the_frame_break_by_suit():
    for card in RANK:
        lines = [DRAWINGS[part].get("d") for part in parts(f"card-{card}") if part.startswith("pinta-")]
        assert len(lines) == 2
        for line in lines:
            strokes = [(int(start), int(end)) for start, end in re.findall(r"M(\d+) 8H(\d+)", line)]
            breaks = sum(after[0] - before[1] >= 15 for before, after in pairwise(strokes))
            assert breaks == {"o": 0, "c": 1, "e": 2, "b": 3}[suit(card)], card


@pytest.mark.parametrize(
    ("written", "name", "drawings"),
    [
        ("7o", "7 de oros", ["card-7o"]),
        ("12b=10", "rey de bastos, vale 10", ["card-12b", "value-10"]),
        ("j3", "comodín", ["card-joker"]),
        ("back", "carta boca abajo", ["card-back"]),
    ],
)
def test_the_tag_draws_a_card_and_names_it(written, name, drawings):
    with translation.override("es"):
        drawn = render(f'{{% card "{written}" %}}')
    assert f'aria-label="{name}"' in drawn
    assert re.findall(r'deck\.svg#([\w-]+)"', drawn) == drawings


def test_the_tag_refuses_what_is_not_a_card():
    with pytest.raises(ValueError, match="'13o' is not a card"):
        render('{% cards "7o 13o" %}')
