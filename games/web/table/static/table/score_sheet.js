/** The last hand's score sheet. Where the cards leave it too little room, it folds down to a tally. */

/** @import {Game, LogEntry, Scene, View} from "./types.js" */
import { button, html } from "./dom.js";
import { scoreCoin } from "./seats.js";
import { fill } from "./wording.js";

/**
 * @param {Game} game @param {Scene<View, LogEntry>} scene
 * @param {((open: boolean) => void) | null} openSheet Null once the match is over, when it stays open.
 */
export function scoreSheet(game, scene, openSheet) {
  if (!scene.view.last_hand) return null;
  const title = fill(gettext("Score of hand %(number)s"), { number: scene.view.last_hand.number });
  return html(
    "section",
    { class: "score-sheet paper", "data-key": "sheet", "aria-label": title, tabindex: 0 },
    html(
      "header",
      {},
      html("h2", {}, title),
      openSheet && button({ class: "small-button sheet-details" }, () => openSheet(true), gettext("Details")),
      openSheet && button({ class: "small-button sheet-toggle" }, () => openSheet(false), gettext("Close")),
    ),
    ...(game.scoreSheet?.(scene) ?? [
      tally(
        scene,
        scene.sides.map(() => ""),
      ),
    ]),
  );
}

/**
 * All that a folded sheet shows: a line for each side, with what the hand brought it and its total.
 * @param {Pick<Scene<View, LogEntry>, "view" | "sideName">} scene @param {string[]} outcomes
 */
export function tally({ view, sideName }, outcomes) {
  const lines = outcomes.map((outcome, side) =>
    html(
      "li",
      {},
      html("bdi", {}, sideName(side)),
      html("b", {}, outcome),
      html("span", { class: "total" }, scoreCoin(view.scores[side] ?? 0)),
    ),
  );
  return html("ul", { class: "tally" }, ...lines);
}

/**
 * A sheet that does not fit folds, so that no card is hidden unasked.
 * @param {HTMLElement} root @param {boolean} asked Whether the viewer opened it, and so wants all of it.
 * @returns {boolean} False if there is no room even for the tally.
 */
export function fitSheet(root, asked) {
  const sheet = root.querySelector(".score-sheet");
  if (!sheet || !overflows(sheet)) return true;
  sheet.classList.add(asked ? "covering" : "folded");
  return asked || !overflows(root);
}

/** @param {Element} element */
const overflows = (element) => element.scrollHeight > element.clientHeight;
