"""Draw the home-screen icons and the links' backdrop, with the Chromium on PATH or in TAPETE_CHROMIUM."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from chromium import find_chromium

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "config/static/img"
#: Side in pixels, margin and background. A phone may crop a maskable icon to a circle of 80% of its side.
ICONS = {
    "icon-192.png": (192, 0, "none"),
    "icon-512.png": (512, 0, "none"),
    "icon-maskable.png": (512, 56, "#17563f"),
}
#: The backdrop's cards, each with its angle.
FAN = {"11e": -13, "12c": 0, "1o": 13}


def backdrop() -> str:
    """Its colours are flat, which keeps the PNGs small."""
    deck = (ROOT / "config/static/cards/deck.svg").read_text(encoding="utf-8")
    cards = "".join(
        f"""<g transform="rotate({degrees} 100 480)">
          <rect x="-6" y="3" width="206" height="310" rx="18" opacity=".28"/>
          <rect width="200" height="306" rx="14" fill="#fffaf0" stroke="#a8977f" stroke-width="1.5"/>
          <use href="#card-{code}"/></g>"""
        for code, degrees in FAN.items()
    )
    return f"""<body style="margin: 0"><svg width="1200" height="630" style="display: block">
        <rect width="1200" height="630" fill="#3a2518"/>
        <rect x="18" y="18" width="1164" height="594" rx="30" fill="#17563f"/>
        <rect x="32" y="32" width="1136" height="566" rx="19" fill="none" stroke="#e4bb5f" stroke-width="2"/>
        <g transform="translate(888 140) scale(.84)">{cards}</g>
      </svg><div style="position: absolute">{deck}</div>"""


def main() -> None:
    favicon = (FOLDER / "favicon.svg").read_text(encoding="utf-8")
    chromium = find_chromium()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        for name, (side, margin, background) in ICONS.items():
            page = browser.new_page(viewport={"width": side, "height": side})
            page.set_content(f'<body style="margin: {margin}px; background: {background}">{favicon}')
            page.screenshot(path=FOLDER / name, omit_background=True)
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.set_content(backdrop())
        page.screenshot(path=ROOT / "common/previews/backdrop.png")


if __name__ == "__main__":
    main()
