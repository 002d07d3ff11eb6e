"""The README and docs/ point only at what exists, and leave out no page or command."""

import re
from functools import cache

import pytest
from django.core.management import get_commands
from markdown_it import MarkdownIt

from tests.running_site import ROOT

README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))
PACKAGES = ("accounts", "common", "config", "games", "tournaments")
FOLDERS = (*PACKAGES, "benchmarks", "deploy", "docs", "scripts", "templates", "tests")
# A word in capitals, as in templates/PART/, stands for any name.
PATH = re.compile(rf"(?:{'|'.join(FOLDERS)})/[a-z0-9_./-]*(?= |$)")
NOT_IN_A_CLONE = {"deploy/.env", "config/templates/"}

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


@each_page
def test_every_link_leads_somewhere(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@each_page
def test_every_path_that_is_named_exists(page):
    paths = {found[0] for span in spans(page, "code_inline") if (found := PATH.match(span.content))}
    missing = [path for path in paths - NOT_IN_A_CLONE if not (ROOT / path).exists()]
    assert missing == []


def test_the_readme_lists_every_page():
    assert set(DOCS) - {file for file, _ in links(README)} == set()


def test_hosting_lists_every_command():
    ours = {name for name, app in get_commands().items() if app.split(".")[0] in PACKAGES}
    listed = {span.content.split()[0] for span in spans(ROOT / "docs/hosting.md", "code_inline")}
    assert ours
    assert ours - listed == set()
