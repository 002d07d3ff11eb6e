"""What every page must pass, whatever it is for."""

from axe_playwright_python.base import AXE_SCRIPT

# Colours are judged once they have settled, and what loops for ever (a pulse) is judged as it is.
FAULTS = """async (rules) => {
    const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < 3000);
    await Promise.allSettled(ending.map((each) => each.playState === "running" && each.finished));
    // axe gives no verdict on text over a gradient, so it is shown the plain colour underneath.
    const plain = new CSSStyleSheet();
    plain.replaceSync("* { background-image: none !important }");
    document.adoptedStyleSheets.push(plain);
    const only = rules && { runOnly: rules };
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, ...only });
    document.adoptedStyleSheets.pop();
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
RULES_OF_COLOUR = ["color-contrast", "link-in-text-block"]


def check_page(page):
    """As the page stands: no sideways scroll, and nothing serious for axe in either theme."""
    page.wait_for_load_state()  # its text can be found before its stylesheets have come
    # A phone widens its window to fit what overflows, so `innerWidth` would always agree.
    width = page.evaluate("document.documentElement.scrollWidth")
    faults = [f"scrolls sideways: {width} px wide"] if width > page.viewport_size["width"] else []
    page.evaluate(AXE_SCRIPT)
    for theme, rules in (("dark", RULES_OF_COLOUR), ("light", None)):
        page.evaluate("theme => { document.documentElement.dataset.theme = theme }", theme)
        faults += [f"{theme}: {fault}" for fault in page.evaluate(FAULTS, rules)]
    assert not faults, "\n".join([page.url, *faults])
