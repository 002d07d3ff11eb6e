"""The manual stays short, points only at what exists, and leaves out no page or command."""

import os
import pkgutil
import re
from functools import cache
from pathlib import Path

import pytest
from django.core.management import get_commands
from markdown_it import MarkdownIt

from tests.running_site import ROOT

MAX_PAGES = 18
MAX_WORDS = 22_000
README = ROOT / "README.md"
CHANGELOG = ROOT / "CHANGELOG.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))
PACKAGES = ("accounts", "common", "config", "games", "tournaments")
FOLDERS = (*PACKAGES, "benchmarks", "deploy", "docs", "scripts", "templates", "tests")
# A word in capitals, as in templates/PART/, stands for any name.
PATH = re.compile(rf"(?:{'|'.join(FOLDERS)})/[a-z0-9_./-]*(?= |$)")
NOT_IN_A_CLONE = {"deploy/.env"}
PYTHON_NAME = re.compile(rf"(?:{'|'.join(PACKAGES)})(?:\.\w+)+")
# Not the end of another site's address.
CITATION = re.compile(r"(?<![\w/])(docs/[\w/-]+\.[a-z]+)(?:#([\w-]+))?")
NOT_OURS = {"__pycache__", "node_modules", "vendor"}

each_page = pytest.mark.parametrize("page", [README, *DOCS], ids=lambda page: page.name)


@cache
def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def spans(page, kind):
    return [span for block in blocks(page) for span in block.children or () if span.type == kind]


def links(page):
    """The file and the anchor of each link and picture that stays in the repository."""
    addresses = [span.attrs["href"] for span in spans(page, "link_open")]
    addresses += re.findall(r'<img src="([^"]+)"', page.read_text("utf-8"))
    parts = [address.partition("#") for address in addresses if "://" not in address]
    return [((page.parent / name).resolve() if name else page, anchor) for name, _, anchor in parts]


def anchors(page):
    """As GitHub makes them from the headings."""
    found = blocks(page)
    headings = [found[at + 1].content for at, block in enumerate(found) if block.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def exists(file, anchor):
    return file.exists() and (not anchor or anchor in anchors(file))


def files_of_the_repository():
    yield from (file for file in ROOT.iterdir() if file.is_file())
    for top in (*FOLDERS, ".ci"):
        for folder, inner, names in os.walk(ROOT / top):
            inner[:] = set(inner) - NOT_OURS
            yield from (Path(folder, name) for name in names)


def test_the_manual_is_short_enough_to_read():
    assert len(DOCS) <= MAX_PAGES
    assert sum(len(page.read_text("utf-8").split()) for page in DOCS) <= MAX_WORDS


@pytest.mark.parametrize("page", [README, CHANGELOG, *DOCS], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [f"{file.name}#{anchor}" for file, anchor in links(page) if not exists(file, anchor)] == []


def test_every_page_that_is_cited_anywhere_exists():
    cited = {
        (str(file.relative_to(ROOT)), page, anchor)
        for file in files_of_the_repository()
        for page, anchor in CITATION.findall(file.read_text("utf-8", errors="ignore"))
    }
    assert ("deploy/compose.yaml", "docs/installing.md", "") in cited
    assert sorted((file, page) for file, page, anchor in cited if not exists(ROOT / page, anchor)) == []


@each_page
def test_every_path_that_is_named_exists(page):
    paths = {found[0] for span in spans(page, "code_inline") if (found := PATH.match(span.content))}
    missing = [path for path in paths - NOT_IN_A_CLONE if not (ROOT / path).exists()]
    assert missing == []


@each_page
def test_every_python_name_can_be_imported(page):
    for span in spans(page, "code_inline"):
        if name := PYTHON_NAME.match(span.content):
            pkgutil.resolve_name(name[0])


@each_page
def test_a_name_is_defined_in_the_file_that_it_is_said_to_be_in(page):
    for name, file in re.findall(r"`(\w+)`\s+in\s+`(\w+/[\w/]+\.py)`", page.read_text("utf-8")):
        assert re.search(rf"(def|class) {name}\b|^{name}\b", (ROOT / file).read_text("utf-8"), re.MULTILINE)


def test_the_readme_lists_every_page():
    assert set(DOCS) - {file for file, _ in links(README)} == set()


def test_the_reference_lists_every_command():
    ours = {name for name, app in get_commands().items() if app.split(".")[0] in PACKAGES}
    listed = {span.content.split()[0] for span in spans(ROOT / "docs/reference.md", "code_inline")}
    assert ours
    assert ours - listed == set()
