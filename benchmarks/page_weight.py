"""What a table's first load weighs. Run `scripts/in-venv dev python -m benchmarks.page_weight`.

It opens a dealt table in Chromium with an empty cache, and adds up the headers and compressed bodies. It
leaves out the socket and the home-screen app's files.
"""

import sys
from collections import Counter
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from playwright.sync_api import Page, Request

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "scripts"))
from showroom import play_bots, showroom, wait_for_cards

BUDGET = 250_000


def measure(host: Page, page: Page, game: str) -> int:
    """`host` opens the table, so that `page` comes to the same seat with an empty cache."""
    play_bots(host, game, seats=2)
    page.context.add_cookies(host.context.cookies())  # type: ignore[arg-type]
    requests: list[Request] = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(host.url)
    wait_for_cards(page)

    weights: Counter[str] = Counter()
    for request in requests:
        sizes = request.sizes()
        kind = PurePosixPath(urlsplit(request.url).path).suffix or ".html"
        weights[kind] += sizes["responseHeadersSize"] + sizes["responseBodySize"]
    parts = ", ".join(f"{kind} {size / 1000:.0f}" for kind, size in weights.most_common())
    print(f"{game}: {weights.total() / 1000:.0f} kB in {len(requests)} requests ({parts})")
    return weights.total()


if __name__ == "__main__":
    with showroom() as visit:
        heaviest = max(
            measure(visit(phone=True), visit(phone=True), game) for game in ("escoba", "mentiroso")
        )
    if heaviest >= BUDGET:
        sys.exit(f"That is over the budget of {BUDGET // 1000} kB.")
