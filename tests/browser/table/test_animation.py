"""The table at a real pace, which the other browser tests skip."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

SWEEP = {"turn": 0, "table": ["12b"], "hands": [["5o", "2c", "7e"], ["3o", "3c", "3e"]]}

WATCH_CUES = """() => {
    window.seen = [];
    window.moved = false;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (keyframes, options) {
        const moves = keyframes.some((key) => key.transform ?? key.translate ?? key.scale);
        moved ||= moves && options.duration > 0;
        return animate.call(this, keyframes, options);
    };
    const keys = (selector) => [...document.querySelectorAll(selector)].map((card) => card.dataset.key);
    document.addEventListener("table:cue", ({ detail }) => seen.push(
        [detail.name, keys(".escoba-table .lit"), document.querySelector(".moves button") !== null]
    ));
}"""


def module(page, name):
    """The address of one of the table's modules."""
    return urljoin(page.locator("script[src$='/live/page.js']").get_attribute("src"), f"../{name}")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_play_is_shown_beside_its_capture_before_the_escoba_and_the_next_turn(arrange, sit, motion):
    match, users = arrange("escoba", **SWEEP)
    ana, luis = sit(match, users[0]), sit(match, users[1], pace="normal", reduced_motion=motion)
    luis.page.evaluate(WATCH_CUES)

    ana.press("5 of coins", "Capture: escoba!")

    expect(luis.prompt).to_contain_text("Your turn")
    assert luis.page.evaluate("seen") == [
        ["play", [], False],
        ["capture", ["12b", "5o"], False],
        ["escoba", [], False],
        ["turn", [], True],
    ]
    assert luis.page.evaluate("moved") == (motion != "reduce")
    expect(luis.felt).to_contain_text("The table is empty.")
    expect(luis.page.locator(".stage")).to_have_count(0)


def test_a_reconnection_in_the_middle_of_an_animation_shows_the_true_position(arrange, sit):
    match, [ana, _] = arrange("escoba", **SWEEP)
    table = sit(match, ana)

    # A table of its own, which is given a fresh state while the capture flies.
    shown = table.page.evaluate(
        """async ([source, address]) => {
            const { loadGame, Table } = await import(source);
            const root = document.body.appendChild(document.createElement("div"));
            const state = await (await fetch(address)).json();
            const frame = (version, cards, events) => ({
                state: { ...state, version, events, view: { ...state.view, turn: 1, table: cards } },
                log: [], previousLog: [], since: performance.now(), locked: false,
            });
            const table = new Table(root, await loadGame("escoba"), () => {});
            document.documentElement.dataset.pace = "fast";
            table.render(frame(1, ["4c", "12b"], []));
            table.present(frame(2, ["4c"], [{ type: "play", seat: 0, card: "5o", capture: ["12b"] }]));
            await new Promise((done) => root.addEventListener("table:cue", () => done(), { once: true }));
            table.render(frame(3, ["4c", "3o"], []));
            await new Promise((done) => setTimeout(done, 700));
            return [...root.querySelectorAll(".escoba-table button")].map((card) => card.dataset.key);
        }""",
        [module(table.page, "table.js"), f"/api/v1/matches/{match.pk}"],
    )
    assert shown == ["4c", "3o"]


def test_animations_follow_the_pace_and_give_way_to_a_backlog_and_the_viewers_clock(arrange, sit):
    match, users = arrange("escoba")
    page = sit(match, users[0], pace="slow").page

    alone, backlog, own_turn, late = page.evaluate(
        """async (source) => {
            const { paced } = await import(source);
            const frame = (version, turn, age = 0) => ({
                since: performance.now() - age,
                state: { version, status: "playing", seat: 0, view: { turn }, players: [], events: [] },
            });
            const queues = [[frame(1, 1)], [frame(1, 1), frame(2, 2)], [frame(1, 0)], [frame(1, 0, 2500)]];
            return queues.map((queue) => paced(5000, queue));
        }""",
        module(page, "stage.js"),
    )
    assert (alone, backlog, late) == (8000, 4000, 0)
    assert own_turn < 2000
