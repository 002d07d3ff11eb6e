import json
from pathlib import Path

import pytest

from tests.tournaments.entry.imports.files import as_guessed, grid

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
