import csv
from io import StringIO

import pytest
from django.urls import reverse

from tests.tournaments.building import make_tournament
from tournaments.engine.export import export_of

pytestmark = pytest.mark.django_db

NAMES = ["=1+1", "+34 Peña", "-Luis", "@ana", '<b>"Eva", la; de Toro</b>']
AS_TEXT = ["'=1+1", "'+34 Peña", "'-Luis", "'@ana", NAMES[-1]]


@pytest.fixture
def tournament():
    return make_tournament("swiss", NAMES, name='Copa "Ñ"\r\n2027', rounds_played=1)


def download(client, name, tournament, **headers):
    return client.get(reverse(f"tournaments:{name}", args=[tournament.pk]), headers=headers)


@pytest.mark.parametrize(("language", "delimiter", "title"), [("en", ",", "Name"), ("es", ";", "Nombre")])
@pytest.mark.parametrize("sheet", ["export_standings", "export_results"])
def test_names_stay_text_in_a_sheet(client, tournament, sheet, language, delimiter, title):
    content = download(client, sheet, tournament, accept_language=language).content.decode("utf-8-sig")
    rows = list(csv.DictReader(StringIO(content), delimiter=delimiter))
    assert {row[title] for row in rows} == set(AS_TEXT)
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+@"))]


def test_the_results_have_a_row_for_each_entrant_in_a_round(client, tournament):
    rows = list(csv.reader(StringIO(download(client, "export_results", tournament).text)))
    assert rows[1] == ["1", "1", "'=1+1", "'-Luis", "1", "21", "", "", ""]
    assert rows[5] == ["1", "", NAMES[-1], "", "", "", "Bye", "", ""]


def test_the_json_is_the_export_under_a_plain_name(client, tournament):
    response = download(client, "export", tournament)
    assert response.json() == export_of(tournament)
    assert response["Content-Disposition"] == 'attachment; filename="copa-n-2027.json"'
