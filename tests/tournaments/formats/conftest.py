import json
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parents[4] / "shared" / "cases" / "tournaments.json"


@pytest.fixture(scope="module")
def cases():
    if not CASES.exists():
        pytest.skip("published answers (cases/tournaments.json) are not beside this checkout")
    return json.loads(CASES.read_text(encoding="utf-8"))
