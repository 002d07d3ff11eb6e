"""The tree stays easy to find things in. The import contracts in pyproject.toml hold its layers."""

from collections import Counter

from tests.running_site import ROOT

PACKAGES = ("accounts", "common", "config", "games", "tournaments")
MAX_MODULES = 20


def test_no_folder_of_source_has_too_many_modules():
    modules = Counter(
        file.parent.relative_to(ROOT)
        for package in PACKAGES
        for file in (ROOT / package).rglob("*")
        if file.suffix in (".py", ".js") and file.stem != "__init__" and "migrations" not in file.parts
    )
    [(fullest, count)] = modules.most_common(1)
    assert count <= MAX_MODULES, fullest
