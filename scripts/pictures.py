"""The README's pictures, of real matches against bots. The deal is random, so look before committing them."""

from base64 import b64decode

from playwright.sync_api import Page

from installation import ROOT
from showroom import play_bots, showroom

SETTLE_MS = 6000  # for the deal and the bots' first moves to be acted out


def photograph(page: Page, game: str, *, seats: int, file: str) -> None:
    play_bots(page, game, seats=seats)
    page.wait_for_timeout(SETTLE_MS)
    for card in page.locator(".own-hand button:enabled").all()[:3]:
        card.click()
        if page.locator(".felt .lit, .felt .picked").count():
            break
    page.mouse.move(0, 0)
    page.wait_for_timeout(500)
    # Playwright's own screenshots can't be WebP, which keeps these files small.
    area = page.evaluate("({x: 0, y: 0, width: innerWidth, height: innerHeight, scale: devicePixelRatio})")
    picture = page.context.new_cdp_session(page).send(
        "Page.captureScreenshot", {"format": "webp", "quality": 85, "clip": area}
    )
    size = (ROOT / file).write_bytes(b64decode(picture["data"]))
    print(f"{file}: {size // 1000} kB")


if __name__ == "__main__":
    with showroom() as visit:
        photograph(visit(phone=True), "escoba", seats=2, file="docs/phone.webp")
        photograph(visit(phone=False), "mentiroso", seats=5, file="docs/desktop.webp")
