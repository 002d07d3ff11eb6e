/** The parts of a table in play, in the order in which a phone stacks them. */

/** @import {Child, Drawing, Frame, Game, LogEntry, Scene, State, View} from "./types.js" */
import { button, classes, html } from "./dom.js";
import { isViewersTurn, nameOf } from "./players.js";
import { scoreSheet } from "./score_sheet.js";
import { seating, seatPlate } from "./seats.js";
import { fill } from "./wording.js";

/**
 * @param {object} table
 * @param {Frame} table.frame
 * @param {Scene<View, LogEntry>} table.scene
 * @param {Game} table.game
 * @param {Drawing} table.drawing
 * @param {boolean} table.sheetOpen
 * @param {(open: boolean) => void} table.openSheet
 * @returns {Child[]}
 */
export function layout({ frame: { state, since }, scene, game, drawing, sheetOpen, openSheet }) {
  const { view } = scene;
  const { near, far } = seating(state);
  const plate = (/** @type {number} */ seat) => seatPlate({ state, view, game, since }, seat);
  const head = part(
    "felt-head",
    html("b", {}, fill(gettext("Hand %(number)s"), { number: view.hand_number })),
    html("span", { class: "felt-note" }, drawing.note),
    view.last_hand &&
      !sheetOpen &&
      button({ class: "small-button sheet-toggle" }, () => openSheet(true), gettext("Last hand")),
  );
  return [
    html("div", { class: `far-seats of-${far.length}`, "data-key": "far-seats" }, ...far.map(plate)),
    sheetOpen && scoreSheet(game, scene, openSheet),
    part("felt", head, ...drawing.felt),
    part("near-seat", plate(near), prompt(state, scene, drawing)),
    view.seat !== null && part("own-hand", ...drawing.hand),
    view.seat !== null && part("moves", ...(scene.canMove ? drawing.actions : [])),
  ];
}

/** @param {string} name @param {Child[]} children */
const part = (name, ...children) => html("div", { class: name, "data-key": name }, ...children);

/** @param {State} state @param {Scene<View, LogEntry>} scene @param {Drawing} drawing */
function prompt(state, { view, canMove }, drawing) {
  const mine = isViewersTurn(state);
  const whose = mine
    ? gettext("Your turn")
    : fill(gettext("%(name)s to play"), { name: nameOf(state, view.turn ?? 0) });
  return html(
    "p",
    { class: classes("prompt", mine && "mine") },
    html("b", {}, whose),
    html(
      "span",
      { "aria-live": "polite", "aria-atomic": "true" },
      canMove && drawing.prompt,
      view.seat === null && gettext("You are watching."),
    ),
  );
}
