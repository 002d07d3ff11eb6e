import re

import pytest
from django.urls import reverse

from games.rules.cards import RANK
from games.rules.catalog import GAMES
from games.rules.escoba.captures import VALUE
from games.rules.escoba.scoring import PRIME_POINTS

pytestmark = pytest.mark.django_db


def read(client, game, language="en"):
    page = client.get(reverse("learn:rules", args=[game]), headers={"accept-language": language})
    assert page.status_code == 200
    return page.text


def cards_in(markup):
    return re.findall(r"#card-(\d+[oceb])", markup)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_illustrated_rules_of_its_own(client, game):
    page = client.get(reverse("learn:rules", args=[game]))
    assert page.templates[0].name == f"games/{game}/rules.html"
    assert len(cards_in(page.text)) > 10


@pytest.mark.parametrize(
    ("game", "language", "words"),
    [
        ("escoba", "en", "here the ace comes third"),
        ("escoba", "es", "aquí el as va tercero"),
        ("mentiroso", "en", "Keeping a quartet gives it away"),
        ("mentiroso", "es", "Quedarte un cuarteto te delata"),
    ],
)
def test_the_house_rules_are_spelled_out(client, game, language, words):
    assert words in read(client, game, language)


def test_the_examples_of_fifteen_agree_with_the_rules(client):
    page = read(client, "escoba")
    sums = re.findall(r'class="example-sum">(.*?)</div>', page, re.DOTALL)
    assert {sum(VALUE[card] for card in cards_in(each)) for each in sums} == {15}
    values = re.findall(r'#card-(\w+)"/><use href="[^"]+#value-(\d+)', page)
    assert {VALUE[card] == int(value) for card, value in values} == {True}


def test_the_examples_of_the_prime_agree_with_the_rules(client):
    labels = read(client, "escoba").split('class="example-label">')[1:]
    totals = [re.match(r"(.*?)(\d+)</span>", label, re.DOTALL) for label in labels]
    shown = [(cards_in(found[1]), int(found[2])) for found in totals if found]
    assert len(shown) == 10
    for cards, points in shown:
        assert sum(PRIME_POINTS[RANK[card]] for card in cards) == points


def test_a_game_without_a_template_gets_the_common_rules(client, monkeypatch):
    monkeypatch.setitem(GAMES, "brisca", GAMES["escoba"])
    page = read(client, "brisca")
    assert "la pinta" in page
    assert "Sweeping the table" not in page


def test_an_unknown_game_is_not_found(client):
    assert client.get("/rules/poker/").status_code == 404
