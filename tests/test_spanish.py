"""The site's Spanish says tú, and reads well in Spain and in the Americas."""

import re

import pytest
from babel.messages.pofile import read_po
from django.utils.translation import ngettext, override

from tests.running_site import ROOT

AVOIDED = {
    "vulgar in much of the Americas": r"\bco[gj][eaií]\w*",
    "only in Spain": r"\b(móvil(es)?|ordenador(es)?|vosotr[oa]s|vuestr[oa]s?|\w+[áé]is)\b",
    "one country's card talk": r"\b(pillad\w+|levanta\w* sin)\b",
    "not tú": r"\b(usted\w*|asegúrese|introduzca|seleccione)\b",
    "taken for signing up": r"^registro$",
}


def translations(domain="*"):
    """Each English text with each form of its Spanish."""
    for file in ROOT.glob(f"config/locale/es/LC_MESSAGES/{domain}.po"):
        with file.open("rb") as catalogue:
            for each in filter(lambda message: message.id, read_po(catalogue)):
                yield from (
                    zip(each.id, each.string, strict=True) if each.pluralizable else [(each.id, each.string)]
                )


def matching(pattern, texts):
    assert texts
    return [text for text in texts if re.search(pattern, text, re.IGNORECASE)]


@pytest.mark.parametrize("pattern", AVOIDED.values(), ids=AVOIDED)
def test_no_translation_has_a_word_that_reads_badly(pattern):
    assert matching(pattern, [spanish for _, spanish in translations()]) == []


def test_the_review_speaks_of_the_move_since_its_reader_may_have_made_it():
    scripts = [
        file for file in ROOT.glob("games/**/*.js") if re.search("replay|review", str(file.relative_to(ROOT)))
    ]
    source = "".join(file.read_text() for file in scripts)
    review = [spanish for english, spanish in translations("djangojs") if f'"{english}"' in source]
    assert matching(r"\b(jugó|dejó|echó)\b", review) == []


def test_plurals_survive_the_merge_with_djangos_spanish(client):
    """Ours have two forms, and its third is for millions."""
    with override("es"):
        said = [ngettext("%(count)s entrant", "%(count)s entrants", n) for n in (0, 1, 2, 1_000_000)]
    assert [text.split()[1] for text in said] == ["participantes", "participante", *["participantes"] * 2]
    assert "const v = (n != 1);" in client.get("/language/catalog.js", headers={"Accept-Language": "es"}).text


@pytest.mark.django_db
def test_mentiroso_is_found_by_its_other_name(client):
    assert "Desconfío" in client.get("/rules/mentiroso/", headers={"Accept-Language": "es"}).text
