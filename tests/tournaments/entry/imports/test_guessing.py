import json
from pathlib import Path

import pytest

from tests.tournaments.entry.imports.files import as_guessed, grid, read
from tournaments.entry.imports.sheet import BadList

LISTS = Path(__file__).with_name("lists")
EXPECTED = json.loads((LISTS / "expected.json").read_bytes())


@pytest.mark.parametrize("file", EXPECTED)
def test_lists_as_forms_sheets_and_chats_save_them(file):
    case = EXPECTED[file]
    entrants, remarks = as_guessed(grid((LISTS / file).read_bytes()), case.get("pairs", False))
    assert not remarks or case.get("may_ask")
    if "entrants" in case:
        assert [
            {"name": each.name, "members": list(each.members), "seed": each.seed, "club": each.club}
            for each in entrants
        ] == case["entrants"]
    else:
        assert remarks


PAIRS = ["Inés Roldán / Tomás Peña", "Eva Sáez / Raúl Gil"]
SINGLES = ["Inés Roldán", "Eva Sáez"]
SPLIT = "\nInés;Roldán;Tomás;Peña\nEva;Sáez;Raúl;Gil"
WHOLE = "\nInés Roldán;Tomás Peña\nEva Sáez;Raúl Gil"


@pytest.mark.parametrize(
    "text",
    [
        "Nombre 1;Apellidos 1;Nombre 2;Apellidos 2" + SPLIT,
        "Nombre;Apellidos;Nombre;Apellidos" + SPLIT,
        "First name;Last name;Partner's first name;Partner's last name" + SPLIT,
        "Izena;Abizenak;Bikotekidearen izena;Bikotekidearen abizenak" + SPLIT,
        "¿Cómo te llamas?;Nombre de tu compañero/a (si lo sabes)" + WHOLE,
        "Xogador A;Xogador B" + WHOLE,
        "Jugador(a) nº 1;Jugador(a) nº 2" + WHOLE,
        "Copa\n\nNom;Company/a" + WHOLE + "\n\nTOTAL PAREJAS;2",
        "Nº pareja;Jugador\n1;Inés Roldán\n1;Tomás Peña\n2;Eva Sáez\n2;Raúl Gil",
        "*Parejas*\n1-Inés Roldán & Tomás Peña ✅\n2-Eva Sáez - Raúl Gil 600 11 12 22\n3-\n¡Apuntaos!",
    ],
)
def test_pairs_that_need_no_question(text):
    assert [name for name, *_ in read(text, pairs=True)] == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "Apellidos;Nombre\nRoldán;Inés\nSáez;Eva",
        "Nombre y teléfono\nInés Roldán (tel. +34 600-111-222)\nEva Sáez <eva@example.org>",
        "Inés Roldán,600111222\nEva Sáez,eva@example.org",
        "Id;Nombre;Correo electrónico;Nombre completo\n1;;anonymous;Inés Roldán\n2;;anonymous;Eva Sáez",
        "*Escoba de Reyes*\n🔹 Inés Roldán\n🔹 Eva Sáez\nNos vemos allí",
        "Torneo del sábado\n• Inés Roldán\n• **Eva Sáez**\nGracias",
    ],
)
def test_players_that_need_no_question(text):
    assert read(text) == [(name, [name], None, None) for name in SINGLES]


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Spieler;Handy\nAna / Luis;600111222\nEva / Paz;600111223", "“Spieler” was taken for"),
        ("Nombre;Socio de fatigas" + WHOLE, "“Socio de fatigas” was taken for “Partner”"),
        ("Jugador 1;Jugador 2;Jugador 3\nAna;Luis;Eva", "“Jugador 3” is left out"),
        ("1. Ana y Luis\n2. Eva y Paz\nSol y Mar", "Row 3: .* was kept"),
        ("1. Ana y Luis\n2. Eva y Paz (llega tarde)", "Row 2: .* was kept"),
        ("1. Ana y Luis\n2. Eva y Paz\nReservas:\n1. Sol y Mar", "Row 3: Those below"),
        ("1. Oros - Ana y Luis\n2. Eva y Paz", "Row 1: .* more than a name"),
        ("1. Ana y Luis (El Siete)\n2. Eva y Paz", "Row 1: .* more than a name"),
        ("PAREJAS\n1;Ana;Luis\n2;Eva;Paz", "“column C” was taken for “Partner”"),
        ("Equipo;Peña o pueblo\nAna / Luis;Soria", "was taken for “Club”"),
        ("Nº;Pareja;Cuota\n1;Ana y Luis;5\n2;Eva y Paz;5\n\n;En caja;10", "Row 5: .* was left out"),
        ("Equipo;Jugador 1;Jugador 2\nTotal;Ana;Luis\nOros;Eva;Paz", "Row 2: .* was left out"),
        ("Ana y Luis\nEva y Paz\nEmpezamos a las 5", "Row 3: .* was left out"),
    ],
)
def test_where_it_is_unsure_it_asks(text, question):
    with pytest.raises(BadList, match=question):
        read(text, pairs=True)


def test_a_line_may_name_a_pair_and_its_players():
    assert read("1. Oros: Ana y Luis\n2. Copas (Eva / Paz)", pairs=True) == [
        ("Oros", ["Ana", "Luis"], None, None),
        ("Copas", ["Eva", "Paz"], None, None),
    ]
