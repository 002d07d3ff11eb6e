"""A throwaway site and a browser on it, for what is measured or pictured as a new visitor sees it."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from playwright.sync_api import Page, sync_playwright

from chromium import find_chromium
from installation import ROOT, serving


class Visit(Protocol):
    def __call__(self, *, phone: bool) -> Page: ...


@contextmanager
def showroom() -> Iterator[Visit]:
    """Gives a function that opens a browser with nothing stored, in Spanish."""
    with (
        tempfile.TemporaryDirectory(prefix="tapete-showroom-") as folder,
        serving([sys.executable, ROOT / "manage.py"], Path(folder)) as url,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):

        def visit(*, phone: bool) -> Page:
            return browser.new_page(
                base_url=url,
                locale="es",
                viewport={"width": 360, "height": 740} if phone else {"width": 1200, "height": 740},
                device_scale_factor=2 if phone else 1.5,
                is_mobile=phone,
                has_touch=phone,
            )

        yield visit


def play_bots(page: Page, game: str, *, seats: int) -> None:
    """Open a table as a guest, with bots in the other seats, and wait for the deal."""
    page.goto(f"/play/{game}/")
    page.locator(f"[name=seats][value='{seats}']").check()
    page.locator(f"[name=bots][value='{seats - 1}']").check()
    page.locator(".new-table button").click()
    wait_for_cards(page)


def wait_for_cards(page: Page) -> None:
    page.locator(".own-hand .playing-card").first.wait_for()
    page.wait_for_load_state("networkidle")
