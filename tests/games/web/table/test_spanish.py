"""The table, its chat and its replay read well on both sides of the Atlantic."""

import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

LOCALE = Path(__file__).parents[4] / "config/locale"
REGIONAL = re.compile(r"(?i)\b(co[gj][eaií]\w*|usted\w*|\w+[áé]is|ordenador|pillad\w+|levanta\w* sin)\b")
THIRD_PERSON = re.compile(r"(?i)\b(jugó|dejó|echó)\b")


def found(pattern, catalogue):
    with catalogue.open("rb") as file:
        return [message.string for message in read_po(file) if pattern.search(str(message.string))]


@pytest.mark.parametrize("part", ["table", "chat", "replay"])
@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_no_word_belongs_to_one_country_alone(part, domain):
    assert found(REGIONAL, LOCALE / part / f"es/LC_MESSAGES/{domain}.po") == []


def test_the_review_speaks_of_the_move_since_its_reader_may_have_made_it():
    assert found(THIRD_PERSON, LOCALE / "replay/es/LC_MESSAGES/djangojs.po") == []
