import json

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from games.rules.record_file import MAX_RECORD_CHARACTERS
from tests.games.rules.positions import MENTIROSO, simulated

RECORD = simulated(MENTIROSO).record() | {"players": [{"name": "Begoña"}, {"name": "Luis\u2028"}]}
LINE = json.dumps(RECORD, ensure_ascii=False)
PRETTY = json.dumps(RECORD, ensure_ascii=False, indent=2)


@pytest.fixture
def verify(tmp_path, capsys):
    def run(content):
        (tmp_path / "records").write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("verify", tmp_path / "records")
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "count"),
    [(LINE, 1), (f"\n{PRETTY}\n", 1), (f"{LINE}\n\n{LINE}\n", 2)],
    ids=["one", "pretty", "lines"],
)
def test_files_as_people_save_them(verify, text, count, newline, encoding):
    assert verify(text.replace("\n", newline).encode(encoding, "replace")).startswith(f"{count} record")


BAD_FILES = {
    "holds no record": " \n",
    "Line 1, column 1: not valid JSON": b"\x89PNG\r\n\x1a\n\xff",
    r"Line 3, column \d+: not valid JSON": f"{LINE}\n\n{LINE[:-9]}\n",
    r"Line 4, column 11: not valid JSON": PRETTY.replace('"mentiroso"', "mentiroso"),
    "Line 2: “version” should be 1": f"{LINE}\n{json.dumps(RECORD | {'version': 2})}\n[",
    "^“version” should be 1": json.dumps(RECORD | {"version": 2}, indent=1),
    "must be a JSON object": f"[{LINE}]",
    'the key "seed" twice': LINE.replace('"seed"', '"seed": "", "seed"'),
    "nested too deeply": "[" * 100_000,
    "too long a number": "1" * 5000,
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_the_first_thing_wrong_is_named(verify, cause):
    with pytest.raises(CommandError, match=cause) as caught:
        verify(BAD_FILES[cause])
    assert caught.value.returncode == 1


def test_a_record_has_a_limit_of_size(verify):
    with pytest.raises(CommandError, match="at most 20000000 characters"):
        verify("1" * (MAX_RECORD_CHARACTERS + 1))


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_file_that_cannot_be_read(tmp_path, name):
    with pytest.raises(CommandError, match="Can't read"):
        call_command("verify", tmp_path / name)


def test_a_problem_and_its_place_are_both_translated(verify):
    with translation.override("es"), pytest.raises(CommandError, match="Línea 1: «version» debería ser 1"):
        verify(json.dumps(RECORD | {"version": 2}))
