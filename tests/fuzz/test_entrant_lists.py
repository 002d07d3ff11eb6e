import re
import unicodedata
from collections import Counter
from functools import cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common.refusals import Refusal
from tests.fuzz.damage import AWKWARD_TEXT, check_wording, noise, spliced, texts
from tests.fuzz.effort import tries
from tests.tournaments.building import make_tournament
from tests.tournaments.entry.imports.files import as_guessed, workbook
from tests.undoing import undone
from tournaments.entry.imports.reading import read_file, read_text
from tournaments.entry.imports.sheet import BadList
from tournaments.entry.registration import add_entrants

LISTS = [
    "Ana\nGarcía, Luis\nMarta / Pepe\n",
    "Copa del bar\n1. Ana / Luis\n2. Begoña / Iñaki\n",
    'Equipo;Jugador 1;Jugador 2;Cabeza de serie;Peña\nOros;Ana;Luis;2;"El Farol; bar"\n;Eva;Íñigo;1;\n',
    "sep=,\nname,seed,notes\nAna,1,paid\nLuis,,\n",
    "1\tAna\n2\tLuis\n",
]
ROWS = [["Equipo", "Jugador 1", "Jugador 2", "Seed", "Club"], ["Oros", "Ana", "Luis", 1, "Farol"], ["Eva"]]
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "mac_roman", "utf-16", "utf-16-le", "utf-32"]

marks = st.sampled_from([*'\t;,|"\n\r/.•-\\^]', "Name", "Seed", "Player 1", "Total", "1. ", "sep=", "```"])
pasted = st.sampled_from(LISTS).flatmap(lambda text: spliced(text, marks | texts))
saved = st.builds(str.encode, st.sampled_from(LISTS), st.sampled_from(ENCODINGS))
markup = st.sampled_from(
    [*AWKWARD_TEXT, "_x0000_", "_xD800_", "&#0;", "-1", "0", "A0", "XFD1048576", "ZZZZ1", "d", "b", "e", "s"]
).map(lambda text: text.encode(errors="surrogatepass"))


@cache
def book():
    return workbook(ROWS)


@st.composite
def damaged_workbooks(draw):
    """A sound archive, with other values in the attributes and elements of its XML."""
    with ZipFile(BytesIO(book())) as source:
        parts = {name: source.read(name) for name in source.namelist() if "docProps" not in name}
    for _ in range(draw(st.integers(1, 3))):
        often = [name for name in parts if re.search("sheet1|Strings", name)]
        name = draw(st.sampled_from(often) | st.sampled_from(list(parts)))
        spans = [each.span() for each in re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', parts[name])]
        start, end = draw(st.sampled_from(spans[::-1]))
        parts[name] = parts[name][:start] + draw(markup) + parts[name][end:]
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as copy:
        for name, content in parts.items():
            copy.writestr(name, content)
    return file.getvalue()


def from_bytes(content):
    return read_file(BytesIO(content))


def letters(text):
    return Counter(filter(str.isalpha, unicodedata.normalize("NFKD", text)))


@pytest.fixture
def try_import(db):
    """A list is refused with a reason, or is stored just as it was read."""
    tournament = make_tournament(entrants=0, options={"seats": 4, "teams": True})

    def attempt(read, content):
        try:
            entrants, remarks = as_guessed(read(content), pairs=True)
        except BadList as refusal:
            return check_wording(refusal.message)
        for remark in remarks:
            check_wording(remark)
        names = [name for each in entrants for name in each.members]
        for name in names:
            assert name == name.strip() != ""
            assert not {"Cc", "Cs"} & set(map(unicodedata.category, name))
            assert read is not read_text or letters(name) <= letters(content)
        with undone():
            try:
                add_entrants(tournament_id=tournament.pk, by=tournament.organiser, rows=entrants)
            except Refusal as refusal:
                assert not tournament.members.exists()
                return check_wording(refusal.message)
            stored = tournament.members.order_by("pk").values_list("name", flat=True)
            assert list(stored) == names
        return len(entrants)

    return attempt


def test_the_samples_are_valid(try_import):
    assert [try_import(read_text, text) for text in LISTS] == [3, 2, 2, 2, 2]
    assert try_import(from_bytes, book()) == 2


def test_a_lone_surrogate_in_pasted_text_is_refused_by_its_row():
    entrants, [problem] = as_guessed(read_text("Ana\nLuis\ud800"))
    assert [each.name for each in entrants] == ["Ana"]
    assert "2: " in problem


@pytest.mark.parametrize(
    ("read", "contents", "count"),
    [
        pytest.param(read_text, pasted, 150, id="pasted"),
        pytest.param(from_bytes, saved.flatmap(lambda data: spliced(data, noise)), 80, id="text_file"),
        pytest.param(from_bytes, st.deferred(lambda: spliced(book(), noise)), 40, id="broken_archive"),
        pytest.param(from_bytes, damaged_workbooks(), 60, id="damaged_workbook"),
    ],
)
def test_a_damaged_list(try_import, read, contents, count):
    @tries(count)
    @given(contents)
    def fuzz(content):
        try_import(read, content)

    fuzz()
