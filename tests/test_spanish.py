"""The site's Spanish says tú, and reads well in Spain and in the Americas."""

import re

import pytest
from babel.messages.pofile import read_po

from tests.running_site import ROOT

AVOIDED = {
    "vulgar in much of the Americas": r"\bco[gj](e|es|er|ed|ió|ido|a|as)\b",
    "only in Spain": r"\b(móvil(es)?|ordenador(es)?|vosotr[oa]s|vuestr[oa]s?)\b",
    "not tú": r"\b(usted|asegúrese|introduzca|seleccione)\b",
    "taken for signing up": r"^registro$",
}


def every_translation():
    for file in (ROOT / "config/locale").rglob("*.po"):
        with file.open("rb") as catalogue:
            for message in filter(lambda message: message.id, read_po(catalogue)):
                yield from message.string if message.pluralizable else [message.string]


@pytest.mark.parametrize("pattern", AVOIDED.values(), ids=AVOIDED)
def test_no_translation_has_a_word_that_reads_badly(pattern):
    assert [text for text in every_translation() if re.search(pattern, text, re.IGNORECASE)] == []


@pytest.mark.django_db
def test_mentiroso_is_found_by_its_other_name(client):
    assert "Desconfío" in client.get("/rules/mentiroso/", headers={"Accept-Language": "es"}).text
