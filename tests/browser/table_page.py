"""The table as a player uses it: it knows only what the page shows, and moves by clicking."""

from playwright.sync_api import Locator, expect


class TablePage:
    def __init__(self, page):
        self.page = page
        self.root = page.locator("#table")
        self.prompt = page.locator(".prompt")
        self.hand = page.locator(".own-hand .playing-card")
        self.felt = page.locator(".felt")
        self.sheet = page.locator(".score-sheet")
        self.result = page.locator(".result")
        self.announcements = page.locator(".announcements p")

    def wait_until_drawn(self):
        expect(self.root).not_to_be_empty()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def seat(self, number):
        return self.page.locator(f'.seat[data-key="{number}"]')

    def action(self, key):
        return self.page.locator(f'.moves [data-key="{key}"]')

    @property
    def version(self):
        return int(self.root.get_attribute("data-version"))

    def wait_for_version(self, version):
        self.page.evaluate(
            """([table, version]) => new Promise((done, fail) => {
                const root = document.querySelector(table);
                const check = () => Number(root.dataset.version) >= version && done();
                new MutationObserver(check).observe(root, {attributes: true});
                setTimeout(() => fail(new Error(`The table never reached version ${version}`)), 20000);
                check();
            })""",
            ["#table", version],
        )

    def resize(self, width, height):
        """Waits for a frame, by which the page has answered the change."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def overflow(self):
        """How many pixels the page can scroll sideways and down."""
        size = self.page.viewport_size
        width, height = self.page.evaluate(
            "[document.body.scrollWidth, document.documentElement.scrollHeight]"
        )
        return max(0, width - size["width"]), max(0, height - size["height"])

    def unreadable(self):
        """The names and tags on the seats that are cut short, or lie under a clock."""
        return self.root.locator(".seat-name, .seat-tag").evaluate_all(
            """texts => texts.filter(text => {
                const a = text.getBoundingClientRect();
                const b = document.querySelector(".seat .clock").getBoundingClientRect();
                const covered = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
                const lineLost = text.scrollHeight - text.clientHeight > 5;
                return covered || lineLost || text.scrollWidth > text.clientWidth;
            }).map(text => text.textContent)"""
        )

    def play_escoba(self, press=Locator.click):
        press(self.hand.first)
        while self.action("play").is_disabled():
            press(self.felt.locator('.lit[aria-pressed="false"]').first)
        press(self.action("play"))

    def play_mentiroso(self):
        """Lead the commonest rank truthfully, doubt every play, and discard every quartet."""
        for key in ("discard", "challenge"):
            if self.action(key).count():
                self.action(key).click()
                return
        stacks = self.page.locator(".rank-stack")
        sizes = stacks.evaluate_all("all => all.map(one => one.querySelectorAll('.playing-card').length)")
        stacks.nth(sizes.index(max(sizes))).click(click_count=min(max(sizes), 3))
        if self.action("play").is_disabled():  # jokers have no rank of their own
            self.felt.locator(".rank-picker button").first.click()
        self.action("play").click()


def play_to_the_end(tables, make_move):
    """Call `make_move` on whichever of a match's tables has the turn, until there is a result."""
    for table in tables:
        table.wait_until_drawn()
    version = max(table.version for table in tables)
    while True:
        for table in tables:
            table.wait_for_version(version)
        if tables[0].result.count():
            return
        make_move(next(table for table in tables if table.page.locator(".moves button").count()))
        version += 1
