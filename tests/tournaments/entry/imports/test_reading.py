import json
from datetime import date
from io import BytesIO, TextIOWrapper
from pathlib import Path
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from games.web.history import sheets
from tests.tournaments.entry.imports.files import altered, open_document, read, workbook
from tournaments.entry.imports.sheet import MAX_BYTES, BadList

LIST = (
    "Pareja;Jugador 1;Jugador 2;Cabeza de serie;Peña;Teléfono\n"
    "Sota, Caballo y Rey;Ana Muñoz;Luis;2;El Siete;600111222\n"
    ";María José;Iñaki;;;\n"
)
READ = [
    ("Sota, Caballo y Rey", ["Ana Muñoz", "Luis"], 2, "El Siete"),
    ("María José / Iñaki", ["María José", "Iñaki"], None, None),
]
ROWS = [line.split(";") for line in LIST.splitlines()]
BOOK = workbook(ROWS)
ENCODINGS = ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac_roman", "cp850"]
END = b"</sheetData>"
REPEATED = (
    '<table:table-row table:number-rows-repeated="{}"><table:table-cell table:number-columns-repeated="{}" '
    'office:value-type="string"><text:p>Ana</text:p></table:table-cell></table:table-row>'
)

SAME_LIST = {
    **{encoding: LIST.encode(encoding) for encoding in ENCODINGS},
    "tabs": LIST.replace(";", "\t"),
    "commas": LIST.replace(";", ",").replace("Sota, Caballo y Rey", ' "Sota, Caballo y Rey" '),
    "sep line": "sep=:\n" + LIST.replace(";", ":"),
    "title": "Fiestas, 2027;;\nNombre;Copa del bar\n\n" + LIST,
    "empty rows": LIST.replace("\n", "\n\n;;;\n \n"),
    "spaces": LIST.replace(" ", "\xa0 ").replace(";", " ;\u200b\xa0"),
    "old Mac": LIST.replace("\n", "\r"),
    "Windows": LIST.replace("\n", "\r\n") + "\x1a",
    "decimal point": LIST.replace(";2;", ";2.0;"),
    "decimal comma": LIST.replace(";2;", ";2,00;"),
    "exponent": LIST.replace(";2;", ";2E+00;"),
    "header's spelling": LIST.replace("Peña", "PENA:").replace("Jugador 1", "player_1"),
    "loose accents": LIST.replace("ñ", "n\u0303"),
    "repeated header": LIST + LIST.splitlines()[0],
    "code fence": f"```csv\n{LIST}```\n",
    "xls": (Path(__file__).with_name("lists") / "excel-97.xls").read_bytes(),
    "xlsx": BOOK,
    "xlsx with far cells that are empty": altered(BOOK, END, b'<row><c r="XFD9"/></row>' * 200 + END),
    "total": LIST + "Total;2 parejas",
    "xlsx numbers": workbook([[2.0 if cell == "2" else cell for cell in row] for row in ROWS]),
    "xlsx among sheets": workbook([], [["Notas"]], [["Copa"], [], *ROWS], [["Name"], ["Old"]], hidden=[3]),
    "xlsx with a wrong size": altered(BOOK, b"A1:F3", b"A1:A1"),
    "xlsx that claims every cell": altered(BOOK, b"A1:F3", b"A1:XFD1048576"),
}


@pytest.mark.parametrize("how", SAME_LIST)
def test_a_list_is_the_same_however_it_was_saved(how):
    assert read(SAME_LIST[how]) == READ


@pytest.mark.parametrize(
    "names",
    [
        ["Tomás Ruiz", "Marta Sáez", "Pilar Torres", "Pilar Roldán"],
        ["Pedro Ruiz", "Ana Alonso", "Iñaki Romero", "Pilar Sanz"],
    ],
)
def test_a_short_windows_csv_with_few_accents(names):
    content = "\r\n".join(["Nombre", *names, ""]).encode("cp1252")
    assert [name for name, *_ in read(content)] == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("García, Ana\nPérez, Luis", ["García, Ana", "Pérez, Luis"]),
        ('Nombre\nGarcía, Ana\n"Pérez, Luis"', ["García, Ana", "Pérez, Luis"]),
        ("1. Ana\n2) Luis\n3.Eva\n4 - Paz\n5.\tSol\n6.", ["Ana", "Luis", "Eva", "Paz", "Sol"]),
        ("7 de Oros\n1.5 Litros\n3-en-raya", ["7 de Oros", "1.5 Litros", "3-en-raya"]),
        ("Copa del bar\n1. Ana\n2. Luis", ["Ana", "Luis"]),
        ("Copa del bar\nEquipo\nAna", ["Ana"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("Ana;;\nLuis;;", ["Ana", "Luis"]),
        ('Name,Club\n"Nano" Ruiz,\n"El ""As""",', ['"Nano" Ruiz', 'El "As"']),
        ("Nº;Nombre\n1;Ana\n2;", ["Ana"]),
        ("Quinta 85/86\n<b>Ana</b>\n't Hooft", ["Quinta 85/86", "<b>Ana</b>", "'t Hooft"]),
    ],
)
def test_lone_players(text, names):
    assert read(text) == [(name, [name], None, None) for name in names]


def test_a_slash_parts_a_pair():
    assert [members for _, members, *_ in read("Ana / Luis\nEva/Paz")] == [["Ana", "Luis"], ["Eva", "Paz"]]


@pytest.mark.parametrize("language", ["en", "es"])
def test_our_own_sheets_are_read_back(language):
    names = ["=1+1", "-Ana", "@luis", "007", 'El "As"; Pepe, hijo', "'Nano'"]
    with translation.override(language):
        text = sheets.heading(["Name", "Seed"]) + sheets.lines([name, None] for name in names)
    assert [name for name, *_ in read(text)] == names


REFUSED = [
    ("", "no entrants"),
    ("Nombre;Club\n;\n", "no entrants"),
    ("Ana / Luis\n\nANA/luis", "Row 3: .* already in row 1"),
    ("name,seed\nAna,1\nLuis,1", "Row 3: Seed 1 is already in row 2"),
    *((f"name;seed\nAna;{seed}", "Row 2: The seed") for seed in ["x", "0", "2,5", "1.000", "513", "1e999"]),
    ("name,club\nGarcía, Ana,Sol", "Row 2: It has more cells"),
    ("name,club\nGarcía, Ana,", "Row 2: It has more cells"),
    ('name,club\n"Ana,Sol\nLuis,Sol', "Row 2: A quotation mark"),
    ("name,club\n,Sol\nAna,Mar", "Row 2: The name is missing"),
    ("name,club\n,Sol", "No column holds the names"),
    ("seed,club\n1,Sol", "No column holds the names"),
    ("Equipo,Jugador\nAses,Ana", "“Equipo” was taken for"),
    ("Ana\tLuis\nEva\tPaz", "“column A” was taken for"),
    ("Ana\nLuis\nEquipo\nEva", "Row 3: .* a header or a name"),
    ("Ana / Luis / Eva", "Row 1: .* nor a pair"),
    ("Ana\nTotal", "Row 2: “Total” was left out"),
    ("Ana\n" + "x" * 61, "Row 2: .* 60 characters"),
    ("Ana\nLu\ufffds", "Row 2: .* can't be read"),
    (LIST.encode().replace("María José;Iñaki".encode(), "María José;Iñaki".encode("cp1252")), "not a list"),
    ("\n".join(f"P{number}" for number in range(513)), "Row 513: .* at most 512"),
    (b"x" * (MAX_BYTES + 1), "limit is 1 MB"),
    ("Ana" + "\n" * 1_000_000, "5000 rows"),
    ("name" + ";" * 1_000_000, "200 columns"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
    (b"PK\3\4" + bytes(26) + b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet", "damaged"),
    (b"%PDF-1.7", "PDF files"),
    (Random(1).randbytes(2000), "not a list"),
    (BOOK[:-40], "damaged"),
    (
        altered(altered(BOOK, b"<worksheet", b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet'), b"Luis", b"&a;"),
        "damaged",
    ),
    (altered(BOOK, END, b" " * 5_000_000 + END), "once unpacked"),
    (altered(BOOK, END, b"<row/>" * 200_000 + END), "once unpacked"),
    (altered(BOOK, b"</cellXfs>", b"<xf/>" * 6000 + b"</cellXfs>"), "once unpacked"),
    (altered(BOOK, END, b'<row><c r="XFD9"><v>1</v></c></row>' + END), "200 columns"),
    # Laid out, these would take gigabytes.
    (altered(BOOK, END, b'<row><c r="XFD99999"><v>1</v></c></row>' + END), "200 columns"),
    (altered(BOOK, END, b'<row><c r="GA400000"><v>1</v></c></row>' + END), "5000 rows"),
    (open_document(REPEATED.format(400_000, 200)), "5000 rows"),
    (altered(BOOK, b'r="B3"', b'r="B6000"'), "5000 rows"),
    (workbook(ROWS, ROWS), "Several sheets .* Hoja1, Hoja2"),
    (workbook([["Name"], [date(2027, 5, 2)]]), "Row 2: The spreadsheet has made"),
    (workbook([["#REF!"]]), "Row 1: The spreadsheet has made"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_a_refusal_names_its_cause(content, message):
    with pytest.raises(BadList, match=message):
        read(content)


def test_a_mangled_file_is_refused_or_gives_what_can_be_stored():
    rng = Random(15)
    samples = [LIST.encode(), LIST.encode("utf-16"), "1. Ana / Luis\n2. García, Eva\n".encode("cp1252")]
    pieces = [*(bytes([byte]) for byte in b'";,\t\r\n/ \0\xff\xd8=.1'), b"name", b"seed", b"sep=", b"1e9"]
    outcomes = set()
    for attempt in range(1500):
        content = bytearray(rng.choice(samples) if attempt % 50 else BOOK)
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(content))
            content[at : at + rng.randrange(4)] = rng.choice(pieces)
        try:
            entrants = read(bytes(content))
        except BadList:
            outcomes.add("refused")
            continue
        outcomes.add("read")
        assert len({name for name, *_ in entrants}) == len(entrants) > 0
        for name, members, seed, club in entrants:
            assert len(members) in (1, 2)
            assert seed is None or 1 <= seed <= 512
            for text in (name, *members, club or "none"):
                assert text == " ".join(text.split()) != ""
                assert b"\0" not in text.encode()
    assert outcomes == {"read", "refused"}


def test_the_command_prints_json_with_no_database(tmp_path, capsys):
    file = tmp_path / "list.csv"
    with pytest.raises(CommandError, match="Can't read"):
        call_command("read_entrants", file)
    file.write_bytes(LIST.encode("cp1252"))
    call_command("read_entrants", file)
    printed = capsys.readouterr()
    keys = ["name", "members", "seed", "club"]
    assert json.loads(printed.out) == [dict(zip(keys, entrant, strict=True)) for entrant in READ]
    assert "Teléfono" in printed.err
    file.write_text("Ana\nAna")
    with pytest.raises(CommandError, match="Row 2"):
        call_command("read_entrants", file)


def test_the_command_reads_pairs_and_names_its_doubts(tmp_path):
    file = tmp_path / "list.txt"
    file.write_text("Iñaki y Luis", encoding="utf-8")
    ascii_only = TextIOWrapper(BytesIO(), encoding="ascii")
    call_command("read_entrants", file, "--pairs", stdout=ascii_only)
    ascii_only.seek(0)
    assert json.load(ascii_only)[0]["members"] == ["Iñaki", "Luis"]
    file.write_text("Ana y Luis\nEva")
    with pytest.raises(CommandError, match="Row 2: “Eva” has no partner"):
        call_command("read_entrants", file, "--pairs")
