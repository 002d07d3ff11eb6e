"""Finds the browser that the tests and scripts drive, since Playwright may be unable to download its own."""

import os
import shutil

# The headless shell first, because it takes a third less CPU.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium() -> str:
    chosen = os.environ.get("TAPETE_CHROMIUM")
    names = [chosen] if chosen else NAMES
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise FileNotFoundError(f"No Chromium on PATH (tried {', '.join(names)}). TAPETE_CHROMIUM can name one.")
