from datetime import date

import pytest

from tests.tournaments.entry.imports.files import grid, workbook
from tournaments.entry.imports.entrants import Listed, entrants_of
from tournaments.entry.imports.mapping import Mapping, Role
from tournaments.entry.imports.reading import read_text


def mapped(content, *roles, pairs=False, **changes):
    rows = read_text(content) if isinstance(content, str) else grid(content)
    return entrants_of(rows, Mapping(roles or (Role.NAME,), **changes), pairs=pairs)


def test_the_organisers_roles_rows_and_edits_are_followed():
    rows = workbook([["1 Ana", "Gil", "secret"], ["2 Eva", date(2027, 5, 2), "secret"], ["3 Paz", "Sol"]])
    found = mapped(rows, Role.NAME, Role.SURNAME, Role.IGNORE, dropped={1}, edits={(2, 1): " Mayo "})
    assert found.entrants == [Listed(2, "Eva Mayo", ("Eva Mayo",)), Listed(3, "Paz Sol", ("Paz Sol",))]
    assert found.problems == found.doubts == []


@pytest.mark.parametrize("role", [Role.NAME, Role.SURNAME, Role.PARTNER, Role.TEAM, Role.CLUB])
@pytest.mark.parametrize(
    "contact",
    [
        "600111222",
        "+34 600 11 12 22",
        "(011) 4555-1234",
        "600/111/222",
        "6,00111E+08",
        "'+34600111222",
        "a@b.es",
    ],
)
def test_no_mapping_makes_a_name_of_a_phone_or_an_address(role, contact):
    found = mapped(f"Ana\t{contact}", Role.TEAM if role == Role.NAME else Role.NAME, role)
    assert found.entrants == []
    assert "phone number" in found.problems[0].text


def test_an_edit_loses_its_phone_too():
    assert mapped("Ana", edits={(1, 0): "Ana, 600 111 222"}).entrants[0].name == "Ana"


def test_a_pair_twice_is_refused_and_the_rest_is_asked_about():
    found = mapped("Ana / Luis\nLUIS y Ana\nAna / Rosa\nEva", pairs=True)
    assert list(map(str, found.problems)) == ["Row 2: “LUIS / Ana” is already in row 1."]
    assert list(map(str, found.doubts)) == [
        "Row 3: “Ana” is also in row 1. Are they two people?",
        "Row 4: “Eva” has no partner.",
    ]


def test_two_rows_of_different_pairs_are_not_joined():
    found = mapped("Oros\tAna\nOros\tLuis\nCopas\tEva", Role.TEAM, Role.NAME, dropped={1}, two_rows=True)
    assert (found.entrants, [each.row for each in found.problems]) == ([], [2])


@pytest.mark.parametrize("name", ["JOSƒ", "çNGEL", "RAòL", "MuÒoz", "Tom‡s", "Mar\u2019a", "G—mez", "JosÃ©"])
def test_a_mistaken_encoding_is_asked_about(name):
    assert "odd symbols" in mapped(name).doubts[0].text


@pytest.mark.parametrize(
    "name", ["Mª José", "Gal·la", "O\u2019Neill", "Gonçalo Simões", "Ömer", "李明", "Chic@s"]
)
def test_an_unusual_name_is_not(name):
    found = mapped(name)
    assert ([each.name for each in found.entrants], found.doubts) == ([name], [])
