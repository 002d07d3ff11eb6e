"""Draw the home-screen icons from the favicon, with the Chromium on PATH or in TAPETE_CHROMIUM."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from chromium import find_chromium

FOLDER = Path(__file__).resolve().parent.parent / "config/static/img"
#: Side in pixels, margin and background. A phone may crop a maskable icon to a circle of 80% of its side.
ICONS = {
    "icon-192.png": (192, 0, "none"),
    "icon-512.png": (512, 0, "none"),
    "icon-maskable.png": (512, 56, "#17563f"),
}


def main() -> None:
    favicon = (FOLDER / "favicon.svg").read_text(encoding="utf-8")
    chromium = find_chromium()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        for name, (side, margin, background) in ICONS.items():
            page = browser.new_page(viewport={"width": side, "height": side})
            page.set_content(f'<body style="margin: {margin}px; background: {background}">{favicon}')
            page.screenshot(path=FOLDER / name, omit_background=True)


if __name__ == "__main__":
    main()
