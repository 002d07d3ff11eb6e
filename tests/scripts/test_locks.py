import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.scripts.conftest import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
RUNTIME = PYPROJECT["project"]["dependencies"] + PYPROJECT["build-system"]["requires"]
DEV = RUNTIME + PYPROJECT["project"]["optional-dependencies"]["dev"]


def pins(lock):
    return set(re.findall(r"^([\w.-]+)==(\S+)", (ROOT / lock).read_text(), re.MULTILINE))


@pytest.mark.parametrize(("lock", "needs"), [("requirements.lock", RUNTIME), ("requirements-dev.lock", DEV)])
def test_the_lock_meets_pyproject(lock, needs):
    versions = dict(pins(lock))
    for need in map(Requirement, needs):
        version = versions.get(canonicalize_name(need.name))
        assert version, f"{need} is not in {lock}: run scripts/lock"
        assert version in need.specifier, f"{lock} has {version} for {need}: run scripts/lock"


def test_the_site_runs_the_versions_that_are_tested():
    assert pins("requirements.lock") < pins("requirements-dev.lock")


def test_no_lock_names_a_registry():
    assert "://" not in (ROOT / "requirements.lock").read_text()
    assert "://" not in (ROOT / "requirements-dev.lock").read_text()
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()


def test_every_library_that_the_site_imports_is_declared_with_a_lower_bound():
    needs = map(Requirement, PYPROJECT["project"]["dependencies"])
    bounded = {need.name for need in needs if any(bound.operator == ">=" for bound in need.specifier)}
    ours = PYPROJECT["tool"]["importlinter"]["root_packages"]
    source = "\n".join(file.read_text() for package in ours for file in (ROOT / package).rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)[\w.]*(?: import | as |$)", source, re.MULTILINE))
    providers = packages_distributions() | {"twisted": ["twisted"]}  # others put plugins in its folder
    needed = {canonicalize_name(providers[name][0]) for name in imported - {*ours, *sys.stdlib_module_names}}
    assert needed - bounded == set()
